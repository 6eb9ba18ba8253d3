/* What a back end's indices.h defines: the row or the column of each lane's address. All are
 * public.
 *
 *     struct indices  has a member uint32_t lane[LANES], and {0} sets every lane to zero */
#ifndef INDICES_CONTRACT_H
#define INDICES_CONTRACT_H

/* first, first + stride, first + 2 stride, ... */
static inline struct indices indices_from(uint32_t first, uint32_t stride);

/* Change one lane. */
static inline void indices_set(struct indices *indices, uint32_t lane, uint32_t value);

/* Add one in every lane. */
static inline void indices_increment(struct indices *indices);

#endif
