#include "stage_probes.h"

const struct probe probes[] = {
    {.name = "wots", .prepare = prepare_stage, .run = make_wots_keys, .items = LANES},
    {.name = "fors", .prepare = prepare_stage, .run = sign_with_fors},
    {0},
};
