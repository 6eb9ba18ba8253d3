/* The kernel for many independent blocks, per block. Here its lanes are interleaved streams. */
#include "probe.h"
#include "sha256_streams.h"

#define CALLS 32
#define LANES 8

static struct sha256_stream states[LANES];
static sha256_quad blocks[LANES][4];

static void run(void)
{
    sha256_streams_begin();
    NO_UNROLL
    for (unsigned done = 0; done < CALLS * LANES; done += SHA256_STREAMS) {
        sha256_quad w[SHA256_STREAMS][4];

        UNROLL
        for (int i = 0; i < 4 * SHA256_STREAMS; i++)
            w[i / 4][i % 4] = sha256_pin(blocks[done % LANES + i / 4][i % 4]);
        sha256_streams_compress(states + done % LANES, w, SHA256_STREAMS);
    }
}

const struct probe probes[] = {
    {.name = "lanes", .run = run, .items = CALLS * LANES},
    {0},
};
