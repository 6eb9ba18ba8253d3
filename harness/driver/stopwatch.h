/* Timing one call, and telling whether the thread had the core all the while. */
#ifndef STOPWATCH_H
#define STOPWATCH_H

#include "counter.h"

/* Both are in the counter's units. */
struct sample {
    uint64_t spent;
    uint64_t lost; /* the part of it for which the core was taken away; 0 if under 1% */
};

/* Choose the counter. */
const struct counter *stopwatch_open(void);

/* Before a series of samples, once the thread has stopped waiting for input. */
void stopwatch_wind(void);

void stopwatch_start(void);
struct sample stopwatch_stop(void);

/* The counter's frequency, as seen since stopwatch_open. */
double stopwatch_per_second(void);

#endif
