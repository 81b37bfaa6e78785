/* Makes one of the library's allocations fail. The test must be linked with --wrap for these. */
#ifndef TESTS_FAILING_ALLOCATION_H
#define TESTS_FAILING_ALLOCATION_H

#include <stddef.h>

/* The allocation that brings this to 0 fails. */
static size_t failing_in;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define MAY_FAIL(name, parameters, arguments)                                                      \
    void *__real_##name parameters, *__wrap_##name parameters;                                     \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return failing_in && --failing_in == 0 ? NULL : __real_##name arguments;                   \
    }
MAY_FAIL(malloc, (size_t size), (size))
MAY_FAIL(calloc, (size_t count, size_t size), (count, size))
MAY_FAIL(realloc, (void *memory, size_t size), (memory, size))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#endif
