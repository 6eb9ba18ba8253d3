/* walk HEIGHT FIRST: check the path of every leaf from FIRST on, and print the most leaves that a
 * step computed and their total. */
#include <stdio.h>
#include <stdlib.h>

#include "bds.h"
#include "bytes.h"

static unsigned long leaves;

static void expect(const uint8_t *node, unsigned z, uint32_t q)
{
    if (load_le32(node) != ((z + 1) << MSS_MAX_HEIGHT | q)) {
        fprintf(stderr, "%08x stands in the place of T(%u, %u)\n", load_le32(node), z, q);
        exit(1);
    }
}

void mss_leaves(uint8_t *out, const struct mss_keys *keys, const uint32_t *indices, size_t count)
{
    (void)keys;
    for (size_t i = 0; i < count; i++)
        store_le32(out + MSS_NODE_BYTES * i, 1 << MSS_MAX_HEIGHT | indices[i]);
    leaves += count;
}

void mss_parent(uint8_t node[MSS_NODE_BYTES], const struct mss_public *shared, unsigned z,
                uint32_t q, const uint8_t left[MSS_NODE_BYTES], const uint8_t right[MSS_NODE_BYTES])
{
    (void)shared;
    expect(left, z - 1, 2 * q);
    expect(right, z - 1, 2 * q + 1);
    store_le32(node, (z + 1) << MSS_MAX_HEIGHT | q);
}

int main(int count, char **arguments)
{
    struct bds bds;
    struct mss_keys keys;
    unsigned long most = 0, total = 0;

    if (count != 3)
        return 2;
    const unsigned height = strtoul(arguments[1], NULL, 10);
    const uint32_t first = strtoul(arguments[2], NULL, 10);

    bds_build(&bds, &keys, height, first, NULL, NULL);
    expect(keys.shared.root, height, 0);
    for (uint32_t index = first; index >> height == 0; index++) {
        uint8_t leaf[MSS_NODE_BYTES] = {0};

        for (unsigned z = 0; z < height; z++)
            expect(bds.path[z], z, index >> z ^ 1);
        if (index % 2 == 0)
            mss_leaf(leaf, &keys, index);
        leaves = 0;
        bds_advance(&bds, &keys, leaf);
        most = leaves > most ? leaves : most;
        total += leaves;
    }
    printf("%lu %lu\n", most, total);
    return 0;
}
