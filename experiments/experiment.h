/* An experiment is a file of probes with a check. See docs/experiments.md. */
#ifndef EXPERIMENT_H
#define EXPERIMENT_H

#include <stddef.h>

/* The experiment defines this: compare each of its methods with an oracle, through `expect`.
 * An experiment that fails is not timed. */
void experiment_check(void);

/* Unless the claim holds, end the process and name it. */
void expect(int holds, const char *claim);

/* Fresh inputs. They are the same in every process, so a failed check can be repeated. */
void fill_random(void *out, size_t bytes);

/* Zeroed, and aligned to a cache line. Release it with free. */
void *allocate(size_t bytes);

/* The optimiser must take this memory as read and changed. */
static inline void touch(const void *memory)
{
    __asm__ volatile("" : : "r"(memory) : "memory");
}

#endif
