/* The many-lane kernel, per lane. */
#include "probe.h"
#include "sha256_lanes.h"

#define CALLS 32

static lanes32 state[8], block[16];

static void run(void)
{
    for (int i = 0; i < CALLS; i++)
        sha256_compress_lanes(state, block);
}

const struct probe probes[] = {
    {.name = "lanes", .run = run, .items = CALLS * LANES32},
    {0},
};
