#include "cpu.h"

#ifdef __x86_64__

#include <cpuid.h>

/* Bits of XCR0: the register sets that the operating system saves. */
#define YMM_STATE 0x06
#define ZMM_STATE 0xe6

enum source { LEAF_1_ECX, LEAF_7_EBX, LEAF_7_ECX, LEAF_7_EDX, EXTENDED_LEAF_1_ECX, SOURCES };

static const struct {
    enum source source;
    unsigned bit, state;
} where[FEATURES] = {
    [HAS_avx2] = {LEAF_7_EBX, bit_AVX2, YMM_STATE},
    [HAS_bmi] = {LEAF_7_EBX, bit_BMI, 0},
    [HAS_bmi2] = {LEAF_7_EBX, bit_BMI2, 0},
    [HAS_fma] = {LEAF_1_ECX, bit_FMA, YMM_STATE},
    [HAS_pclmul] = {LEAF_1_ECX, bit_PCLMUL, 0},
    [HAS_aes] = {LEAF_1_ECX, bit_AES, 0},
    [HAS_sha] = {LEAF_7_EBX, bit_SHA, 0},
    [HAS_gfni] = {LEAF_7_ECX, bit_GFNI, 0},
    [HAS_vaes] = {LEAF_7_ECX, bit_VAES, YMM_STATE},
    [HAS_vpclmulqdq] = {LEAF_7_ECX, bit_VPCLMULQDQ, YMM_STATE},
    [HAS_avx512f] = {LEAF_7_EBX, bit_AVX512F, ZMM_STATE},
    [HAS_avx512vl] = {LEAF_7_EBX, bit_AVX512VL, ZMM_STATE},
    [HAS_avx512bw] = {LEAF_7_EBX, bit_AVX512BW, ZMM_STATE},
    [HAS_avx512dq] = {LEAF_7_EBX, bit_AVX512DQ, ZMM_STATE},
    [HAS_avx512vbmi] = {LEAF_7_ECX, bit_AVX512VBMI, ZMM_STATE},
    [HAS_avx512vbmi2] = {LEAF_7_ECX, bit_AVX512VBMI2, ZMM_STATE},
    [HAS_avx512vnni] = {LEAF_7_ECX, bit_AVX512VNNI, ZMM_STATE},
    [HAS_avx512ifma] = {LEAF_7_EBX, bit_AVX512IFMA, ZMM_STATE},
    [HAS_avx512bitalg] = {LEAF_7_ECX, bit_AVX512BITALG, ZMM_STATE},
    [HAS_avx512vpopcntdq] = {LEAF_7_ECX, bit_AVX512VPOPCNTDQ, ZMM_STATE},
    [HAS_sse4a] = {EXTENDED_LEAF_1_ECX, bit_SSE4a, 0},
    [HAS_avx512vp2intersect] = {LEAF_7_EDX, 1 << 8 /* unnamed in clang 14 */, ZMM_STATE},
};

unsigned long sigcycles_cpu_features(void)
{
    unsigned words[SOURCES] = {0}, state = 0, eax, ebx, edx;
    unsigned long features = 0;

    __get_cpuid(1, &eax, &ebx, &words[LEAF_1_ECX], &edx);
    __get_cpuid_count(7, 0, &eax, &words[LEAF_7_EBX], &words[LEAF_7_ECX], &words[LEAF_7_EDX]);
    __get_cpuid(0x80000001, &eax, &ebx, &words[EXTENDED_LEAF_1_ECX], &edx);
    if (words[LEAF_1_ECX] & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(state), "=d"(edx) : "c"(0));
    for (int i = 0; i < FEATURES; i++)
        if (words[where[i].source] & where[i].bit && (state & where[i].state) == where[i].state)
            features |= 1UL << i;
    return features;
}

#else

unsigned long sigcycles_cpu_features(void)
{
    return 0;
}

#endif
