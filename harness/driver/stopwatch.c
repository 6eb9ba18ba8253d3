/* The time that passed, less the CPU time that the kernel gave the thread, is time lost to other
 * processes or to the hypervisor. */
#define _GNU_SOURCE
#include "stopwatch.h"

#include <sys/resource.h>
#include <time.h>

/* Reading the CPU time is a system call, which would disturb a call of less than this many
 * counter units. No call that short has been interrupted, so it needs no reading. */
#define SHORT_CALL 8000

struct clocks {
    uint64_t wall, cpu;
};

static struct counter counter;
static struct clocks opened, before;
static uint64_t count_at_opening, count_at_start;
static int calls_are_long;
static long sleeps;

static uint64_t cpu_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* The kernel likes to switch threads at the end of a system call. So the CPU time is read first
 * before a call and last after it, and such a switch falls outside the wall time. */
static void read_clocks_before(void)
{
    before.cpu = cpu_nanoseconds();
    before.wall = nanoseconds();
}

/* Time that a call chose to wait, for a disk or for its own threads, is part of its cost. */
static int has_slept(void)
{
    struct rusage usage;
    const long earlier = sleeps;

    getrusage(RUSAGE_THREAD, &usage);
    sleeps = usage.ru_nvcsw;
    return sleeps != earlier;
}

const struct counter *stopwatch_open(void)
{
    counter = counter_open();
    counter.read(); /* the first reading may meet a page fault */
    read_clocks_before();
    count_at_opening = counter.read();
    opened = before;
    return &counter;
}

double stopwatch_per_second(void)
{
    const uint64_t counted = counter.read() - count_at_opening;
    const uint64_t passed =
        counter.is_per_thread ? cpu_nanoseconds() - opened.cpu : nanoseconds() - opened.wall;

    return 1e9 * (double)counted / (double)passed;
}

/* The first call counts as long, or it would be charged with what was lost while preparing it. */
void stopwatch_wind(void)
{
    has_slept();
    calls_are_long = 1;
}

void stopwatch_start(void)
{
    if (calls_are_long)
        read_clocks_before();
    count_at_start = counter.read();
}

struct sample stopwatch_stop(void)
{
    struct sample sample = {counter.read() - count_at_start, 0};

    calls_are_long = sample.spent > SHORT_CALL && !counter.is_per_thread;
    if (calls_are_long) {
        const uint64_t passed = nanoseconds() - before.wall, given = cpu_nanoseconds() - before.cpu;
        const double lost = ((double)passed - (double)given) * 1e-9 * stopwatch_per_second();

        if (100 * lost > (double)sample.spent && !has_slept())
            sample.lost = lost < (double)sample.spent ? (uint64_t)lost : sample.spent;
    }
    return sample;
}
