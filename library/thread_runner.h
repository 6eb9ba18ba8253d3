/* runner.h on POSIX threads. */
#ifndef THREAD_RUNNER_H
#define THREAD_RUNNER_H

#include "runner.h"

/* Fill in `runner` and return it, or return NULL for fewer than two threads. Its threads live for
 * one list of jobs, and clear their stacks. */
const struct runner *sigcycles_runner(struct runner *runner, unsigned threads);

#endif
