/* The one figure of the paper's Table 3 that the probes of crypto_hash/swifft do not give. */
#include <string.h>

#include "experiment.h"
#include "gswifft.h"
#include "probe.h"
#include "swifft_standard_key.h"

#define CALLS 8

static _Alignas(64) uint8_t low[CALLS][SWIFFT_INPUTS], top[CALLS][SWIFFT_INPUT_BYTES];
static uint8_t outputs[CALLS][SWIFFT_BYTES];

static void prepare(void)
{
    fill_random(low, sizeof low);
    fill_random(top, sizeof top);
}

static void batch(void)
{
    for (int i = 0; i < CALLS; i++)
        gswifft(outputs[i], &swifft_standard_key, low[i], top[i]);
}

const struct probe probes[] = {
    {.name = "gswifft-batch", .prepare = prepare, .run = batch, .items = CALLS},
    {0},
};

/* 257 = 0, so inputs of 2 + 256 and of 0 are those of SWIFFT. */
void experiment_check(void)
{
    uint8_t expected[SWIFFT_BYTES];

    prepare();
    for (int p = 0; p < SWIFFT_INPUTS; p++)
        low[0][p] = 2 * (top[0][p / 8] >> p % 8 & 1);
    batch();
    swifft(expected, &swifft_standard_key, top[0]);
    expect(memcmp(outputs[0], expected, sizeof expected) == 0, "gSWIFFT extends SWIFFT");
}
