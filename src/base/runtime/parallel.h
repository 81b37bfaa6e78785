/* Several threads at work on one puzzle, each with its own task and the caller's deadline. */
#ifndef BASE_RUNTIME_PARALLEL_H
#define BASE_RUNTIME_PARALLEL_H

#include "base/runtime/scope.h"

/* Runs work(scope, member, argument) for members 0 to size - 1, at once where there are threads for
 * that. If any unwinds, then so does this, when all have ended. Member 0 reports the progress. */
void parallel_run(struct scope *scope, size_t size, void (*work)(struct scope *, size_t, void *),
                  void *argument);

#endif
