// This takes the place of libstdc++'s way to destroy a thread's variables, which calls FreeLibrary after
// each. That waits for the loader's lock while MinGW's threads hold one of their own, and a thread of
// oneTBB's that ends meanwhile takes the two in the other order.
#ifdef __MINGW32__

#include <cxxabi.h>
#include <pthread.h>

#include <memory>

namespace {

struct ThreadVariable {
  void (*destroy)(void*);
  void* object;
  void* earlier;
};

void destroyThreadVariables(void* last) {
  while (last != nullptr) {
    const std::unique_ptr<ThreadVariable> variable(static_cast<ThreadVariable*>(last));
    variable->destroy(variable->object);
    last = variable->earlier;
  }
}

}  // namespace

extern "C" int __cxxabiv1::__cxa_thread_atexit(void (*destroy)(void*), void* object,
                                               void* /*library*/) noexcept {
  static const pthread_key_t key = [] {
    pthread_key_t made = 0;
    pthread_key_create(&made, destroyThreadVariables);
    return made;
  }();
  return pthread_setspecific(key,
                             new (std::nothrow) ThreadVariable{destroy, object, pthread_getspecific(key)});
}

#endif
