/* Making a key or a signature as independent jobs, and signing with a prepared top tree. */
#ifndef JOBS_H
#define JOBS_H

#include "runner.h"
#include "sphincs.h"

#define top_tree_in_jobs CRYPTO_NAMESPACE(top_tree_in_jobs)
#define sign_in_jobs     CRYPTO_NAMESPACE(sign_in_jobs)
#define is_root_of       CRYPTO_NAMESPACE(is_root_of)

#define TOP_LEAVES_BYTES (XMSS_LEAVES * SPX_N)

/* The leaves and the root of the top tree. `seeds` is SK.seed, SK.prf and PK.seed. */
void top_tree_in_jobs(uint8_t root[SPX_N], uint8_t leaves[TOP_LEAVES_BYTES],
                      const uint8_t seeds[3 * SPX_N], const struct runner *runner);

/* Whether this public value is the key's PK.root. */
int is_root_of(const uint8_t root[SPX_N], const uint8_t sk[4 * SPX_N]);

/* sphincs_sign. Returns 0, or -1 with nothing written if there are `top_leaves` and they do not
 * give the key's root. */
int sign_in_jobs(uint8_t signature[SIGNATURE_BYTES], const struct message *message,
                 const uint8_t sk[4 * SPX_N], const uint8_t opt[SPX_N], const uint8_t *top_leaves,
                 const struct runner *runner);

#endif
