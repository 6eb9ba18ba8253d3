#include "bds.h"

#include <string.h>

typedef uint8_t node_bytes[MSS_NODE_BYTES];

static unsigned trailing_zeros(uint32_t x)
{
    unsigned count = 0;

    while ((x >> count & 1) == 0)
        count++;
    return count;
}

/* Job z makes T(z, this): the right-hand node of the pair after the present one. */
static uint32_t job_target(const struct bds *bds, unsigned z)
{
    return (bds->index >> z | 1) + 2;
}

/* Keep T(z, q) wherever the traversal is to start with it. */
static void collect(struct bds *bds, unsigned z, uint32_t q, const node_bytes node)
{
    if (z < bds->height && q == (bds->index >> z ^ 1))
        memcpy(bds->path[z], node, MSS_NODE_BYTES);
    if (z + 1 < bds->height && q == (bds->index >> z | 1))
        memcpy(bds->keep[z], node, MSS_NODE_BYTES);
    if (z + 1 < bds->height && q == job_target(bds, z))
        memcpy(bds->stacks[BDS_STACK(z) + z], node, MSS_NODE_BYTES);
}

/* Add leaf `index` to a stack that has taken `done` leaves, and merge equal heights. The
 * collector, if there is one, is shown every new node. */
static void push_leaf(node_bytes *stack, uint32_t done, const struct mss_keys *keys, uint32_t index,
                      struct bds *collector)
{
    unsigned top = trailing_zeros(done + 1);

    mss_leaf(stack[top], keys, index);
    for (unsigned z = 0; z <= top; z++) {
        if (z > 0)
            mss_parent(stack[top], &keys->shared, z, index >> z, stack[z - 1], stack[top]);
        if (collector)
            collect(collector, z, index >> z, stack[top]);
    }
}

int bds_build(struct bds *bds, struct mss_keys *keys, unsigned height, uint32_t first,
              bds_progress_fn *progress, void *context)
{
    const uint32_t leaves = UINT32_C(1) << height;
    node_bytes stack[MSS_MAX_HEIGHT + 1];

    memset(bds, 0, sizeof *bds);
    bds->height = height;
    bds->index = first;
    for (unsigned z = 0; z + 1 < height; z++)
        bds->done[z] = UINT32_C(1) << z;
    for (uint32_t index = 0; index < leaves; index++) {
        push_leaf(stack, index, keys, index, bds);
        if (progress && progress(context, index + 1, leaves) != 0)
            return -1;
    }
    memcpy(keys->shared.root, stack[height], MSS_NODE_BYTES);
    return 0;
}

/* One more leaf for the running job whose lowest node is lowest. An empty stack counts as the
 * job's own height, and the lower job wins a tie. */
static void run_job(struct bds *bds, const struct mss_keys *keys)
{
    unsigned chosen = 0, lowest = MSS_MAX_HEIGHT;

    for (unsigned z = 0; z + 1 < bds->height; z++) {
        const uint32_t leaves = UINT32_C(1) << z;
        unsigned low = trailing_zeros(bds->done[z] | leaves);

        if (bds->done[z] < leaves && low < lowest) {
            chosen = z;
            lowest = low;
        }
    }
    if (lowest < MSS_MAX_HEIGHT) {
        uint32_t done = bds->done[chosen]++;
        push_leaf(bds->stacks + BDS_STACK(chosen), done, keys,
                  (job_target(bds, chosen) << chosen) + done, NULL);
    }
}

void bds_advance(struct bds *bds, const struct mss_keys *keys, const uint8_t leaf[MSS_NODE_BYTES])
{
    const uint32_t used = bds->index++;
    const unsigned height = bds->height, tau = trailing_zeros(bds->index);

    if (tau == height)
        return;

    /* The path changes up to height tau: there to a left-hand node, and below to right-hand ones.
     */
    if (tau + 1 < height && (used >> (tau + 1) & 1) == 0)
        memcpy(bds->keep[tau], bds->path[tau], MSS_NODE_BYTES);
    if (tau == 0)
        memcpy(bds->path[0], leaf, MSS_NODE_BYTES);
    else
        mss_parent(bds->path[tau], &keys->shared, tau, used >> tau, bds->path[tau - 1],
                   bds->keep[tau - 1]);
    for (unsigned z = 0; z < tau; z++) {
        memcpy(bds->path[z], bds->stacks[BDS_STACK(z) + z], MSS_NODE_BYTES);
        if (job_target(bds, z) >> (height - z) == 0)
            bds->done[z] = 0;
    }
    for (unsigned turn = 1; turn < height / 2; turn++)
        run_job(bds, keys);
}
