# shellcheck shell=bash
# Completion for bash. The program knows the words: see app/program/completion.hpp.
_lyapunov() {
  local before=("${COMP_WORDS[@]:1:COMP_CWORD-1}") current=${COMP_WORDS[COMP_CWORD]} typed=$2 kind word found=()
  COMPREPLY=()
  # Bash parts words at = and : too. Nothing is offered after a colon.
  [[ $current == : || $3 == : ]] && return
  if [[ $current == = ]]; then
    typed=
  elif [[ $3 == = ]]; then
    before=("${COMP_WORDS[@]:1:COMP_CWORD-2}")
  fi
  # shellcheck disable=SC2162  # To take out the backslashes.
  [[ $current == [\'\"]* ]] || IFS= read typed <<<"$typed"

  {
    read -r kind
    while IFS=$'\t' read -r word _; do found+=("$word"); done
  } < <("${1/#\~/$HOME}" --complete "${before[@]}" "$typed" 2>/dev/null)

  # Bash completes files itself only where there is no other word.
  if [[ $kind == files ]] && ((${#found[@]} == 0)); then
    compopt -o default
  elif [[ $kind == files ]]; then
    for word in "$typed"*; do
      if [[ -d $word ]]; then found+=("$word/"); elif [[ -e $word ]]; then found+=("$word"); fi
    done
  fi

  # Its own quoting, for file names, leaves $ and ` alone in a word that names no file.
  for word in "${found[@]}"; do
    case $current in
      \'*) word=${word//\'/\'\\\'\'} ;;
      \"*) [[ $word == *[\\\"\$\`!]* ]] && continue ;;
      *) [[ $word == *[^[:alnum:],./_-]* ]] && printf -v word %q "$word" ;;
    esac
    COMPREPLY+=("$word")
  done
}
complete -F _lyapunov lyapunov lyapunov-explorer
