/* The crypto_sign adapter of a stateful set whose other code was compiled for a sibling. There,
 * stateful_keygen would make a key of the sibling's width. */
#include "stateful.h"

#undef stateful_keygen
#define stateful_keygen(key, height, progress, context)                                            \
    stateful_generate(key, &(struct stateful_recipe){.set = {height, MSS_WIDTH}})

#include "sign_first_leaf.c" /* NOLINT(bugprone-suspicious-include) */
