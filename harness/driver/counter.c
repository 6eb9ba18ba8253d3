#define _GNU_SOURCE
#include "counter.h"

#include <time.h>

uint64_t nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

#ifdef __x86_64__

#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <x86intrin.h>

static const volatile struct perf_event_mmap_page *page;

/* The fences keep the measured code from overlapping with the reading. */
static uint64_t read_tsc(void)
{
    _mm_lfence();
    uint64_t ticks = __rdtsc();
    _mm_lfence();
    return ticks;
}

/* The protocol of perf_event_open(2): retry if the kernel moved the counter meanwhile. */
static uint64_t read_pmc(void)
{
    uint64_t cycles;
    uint32_t version;

    _mm_lfence();
    do {
        version = page->lock;
        uint32_t index = page->index;
        int spare_bits = 64 - page->pmc_width;
        cycles = (uint64_t)page->offset;
        if (index != 0)
            cycles += (uint64_t)((int64_t)(__rdpmc((int)index - 1) << spare_bits) >> spare_bits);
    } while (page->lock != version);
    _mm_lfence();
    return cycles;
}

static int open_pmc(void)
{
    struct perf_event_attr event = {
        .type = PERF_TYPE_HARDWARE,
        .size = sizeof event,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    int file = (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);

    if (file < 0)
        return 0;
    page = mmap(NULL, (size_t)sysconf(_SC_PAGESIZE), PROT_READ, MAP_SHARED, file, 0);
    if (page == MAP_FAILED || !page->cap_user_rdpmc || page->index == 0)
        return 0;

    /* A hypervisor may trap rdpmc, or offer a counter that stands still. */
    uint64_t cheapest = UINT64_MAX, first = read_pmc();
    for (int i = 0; i < 16; i++) {
        uint64_t start = read_tsc();
        read_pmc();
        uint64_t cost = read_tsc() - start;
        cheapest = cost < cheapest ? cost : cheapest;
    }
    return cheapest < 500 && read_pmc() > first;
}

struct counter counter_open(void)
{
    if (open_pmc())
        return (struct counter){"rdpmc", "cycles", read_pmc, 1};
    return (struct counter){"rdtsc", "ticks", read_tsc, 0};
}

#define LOOPS 256

/* A dependent 64-bit multiplication takes three cycles on Intel Core and on AMD Zen. */
#define MULTIPLY_CYCLES (LOOPS * 16 * 3)
#define NO_OPS          (LOOPS * 128)

struct calibration counter_calibrate(const struct counter *counter)
{
    uint64_t multiplying = UINT64_MAX, idling = 0, x = 3;

    for (int attempt = 0; attempt < 3; attempt++) {
        uint64_t start = counter->read();
        for (int i = 0; i < LOOPS; i++)
            __asm__ volatile(".rept 16; imul %0, %0; .endr" : "+r"(x) : : "cc");
        uint64_t middle = counter->read();
        for (int i = 0; i < LOOPS; i++)
            __asm__ volatile(".rept 128; .byte 0x0f, 0x1f, 0x00; .endr");
        idling += counter->read() - middle;
        multiplying = middle - start < multiplying ? middle - start : multiplying;
    }
    double per_cycle = (double)multiplying / MULTIPLY_CYCLES;
    return (struct calibration){per_cycle, 3 * NO_OPS * per_cycle / (double)idling};
}

#else

struct counter counter_open(void)
{
    return (struct counter){"clock_gettime", "ns", nanoseconds, 0};
}

struct calibration counter_calibrate(const struct counter *counter)
{
    (void)counter;
    return (struct calibration){0, 0};
}

#endif
