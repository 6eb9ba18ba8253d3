/* A scheme whose nodes are their own addresses. */
#ifndef MSS_SIZES_H
#define MSS_SIZES_H

#define MSS_MAX_HEIGHT        25
#define MSS_NODE_BYTES        4
#define MSS_SECRET_BYTES      1
#define MSS_PUBLIC_SEED_BYTES 1
#define MSS_PUBLIC_KEY_BYTES  1
#define MSS_ONE_TIME_BYTES    1

#endif
