/* XMSS with SHA-512, as mss.h needs to know it. */
#ifndef MSS_SIZES_H
#define MSS_SIZES_H

#define MSS_NAME    "XMSS-SHA2-512"
#define MSS_NUMBER  2 /* in key files */
#define MSS_HEIGHTS "10, 16 or 20"

#define MSS_NODE_BYTES        64
#define MSS_SECRET_BYTES      128 /* one seed for the chains, and one for the randomisers */
#define MSS_PUBLIC_SEED_BYTES 64
#define MSS_PUBLIC_KEY_BYTES  (4 + MSS_NODE_BYTES + MSS_PUBLIC_SEED_BYTES)

/* The index, the randomiser, and a value from each chain. */
#define MSS_ONE_TIME_BYTES (4 + 64 + 131 * MSS_NODE_BYTES)

#endif
