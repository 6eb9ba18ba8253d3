/* Reduction modulo f on pieces of one, two or four words. element.h includes this once for each
 * type PIECE, with NAME(splice)(low, high, r): the piece that starts r words into `low`. */

#define PIECE_WORDS  ((int)sizeof(PIECE) / 8)
#define PIECES(bits) (((bits) + 64 * PIECE_WORDS - 1) / (64 * PIECE_WORDS))

/* The piece at word w of a polynomial of `count` pieces, which has zeros on both sides. */
ALWAYS_INLINE PIECE NAME(at_word)(const PIECE *p, int count, int w)
{
    const PIECE zero = {0};
    const int r = (w % PIECE_WORDS + PIECE_WORDS) % PIECE_WORDS, i = (w - r) / PIECE_WORDS;
    const int has_low = i >= 0 && i < count, has_high = r != 0 && i >= -1 && i + 1 < count;

    if (!has_low && !has_high)
        return zero;
    return NAME(splice)(has_low ? p[i] : zero, has_high ? p[i + 1] : zero, r);
}

ALWAYS_INLINE PIECE NAME(at_bit)(const PIECE *p, int count, int bit)
{
    const int shift = (bit % 64 + 64) % 64, w = (bit - shift) / 64;
    const PIECE low = NAME(at_word)(p, count, w);

    return shift == 0 ? low : low >> shift | NAME(at_word)(p, count, w + 1) << (64 - shift);
}

/* Replace t^n by the rest of f, once, in a polynomial of `bits` bits. */
ALWAYS_INLINE void NAME(fold)(PIECE *p, int bits)
{
    const PIECE zero = {0};
    PIECE top[PIECES(HFE_N)], mask;
    uint64_t kept[PIECE_WORDS];

    UNROLL
    for (int i = 0; i < PIECES(HFE_N); i++)
        top[i] = NAME(at_bit)(p, PIECES(bits), HFE_N + 64 * PIECE_WORDS * i);
    UNROLL
    for (int w = 0; w < PIECE_WORDS; w++)
        kept[w] = mask_of_word(PIECE_WORDS * (PIECES(HFE_N) - 1) + w);
    memcpy(&mask, kept, sizeof mask);
    p[PIECES(HFE_N) - 1] &= mask;
    UNROLL
    for (int i = 0; i < PIECES(2 * HFE_N - 1); i++) {
        PIECE sum = i < PIECES(HFE_N) ? p[i] : zero;
        UNROLL
        for (int k = 0; k < TAPS; k++)
            if (64 * PIECE_WORDS * i < bits - HFE_N + taps[k])
                sum ^= NAME(at_bit)(top, PIECES(bits - HFE_N), 64 * PIECE_WORDS * i - taps[k]);
        p[i] = sum;
    }
}

/* In place, from degree 2n - 2. */
ALWAYS_INLINE void NAME(reduce)(PIECE *p)
{
    NAME(fold)(p, 2 * HFE_N - 1);
    NAME(fold)(p, HFE_N - 1 + taps[0]);
}

#undef PIECES
#undef PIECE_WORDS
#undef PIECE
#undef NAME
