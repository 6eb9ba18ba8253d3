/* The compression functions, each call on a fresh input. */
#include "gswifft.h"
#include "probe.h"
#include "randombytes.h"
#include "swifft_standard_key.h"

#define CALLS         64
#define GSWIFFT_CALLS 8

static _Alignas(64) uint8_t inputs[CALLS * SWIFFT_INPUT_BYTES + SWIFFT_BYTES];
static _Alignas(64) uint8_t outputs[CALLS * SWIFFT_BYTES];
static uint8_t tops[GSWIFFT_CALLS][SWIFFT_INPUT_BYTES];

_Static_assert(sizeof inputs >= GSWIFFT_CALLS * SWIFFT_INPUTS + SWIFFT_BYTES, "room for both");

static void prepare(void)
{
    randombytes(inputs, sizeof inputs);
    randombytes((uint8_t *)tops, sizeof tops);
}

/* Each output starts the next input, so this is the latency of one call. */
static void single(void)
{
    for (int i = 0; i < CALLS; i++)
        swifft(inputs + SWIFFT_INPUT_BYTES * (i + 1), &swifft_standard_key,
               inputs + SWIFFT_INPUT_BYTES * i);
}

static void batch(void)
{
    swifft_many(outputs, &swifft_standard_key, inputs, CALLS);
}

/* Nine-bit inputs, chained likewise. */
static void general(void)
{
    for (int i = 0; i < GSWIFFT_CALLS; i++)
        gswifft(inputs + SWIFFT_INPUTS * (i + 1), &swifft_standard_key, inputs + SWIFFT_INPUTS * i,
                tops[i]);
}

const struct probe probes[] = {
    {.name = "swifft-single", .prepare = prepare, .run = single, .items = CALLS},
    {.name = "swifft-batch", .prepare = prepare, .run = batch, .items = CALLS},
    {.name = "gswifft", .prepare = prepare, .run = general, .items = GSWIFFT_CALLS},
    {0},
};
