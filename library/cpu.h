/* Which instruction sets this CPU has, and its operating system has enabled. */
#ifndef CPU_H
#define CPU_H

/* Named as the compilers' -m options are. Bit numbers of sigcycles_cpu_features. */
enum feature {
    HAS_avx2,
    HAS_bmi,
    HAS_bmi2,
    HAS_fma,
    HAS_pclmul,
    HAS_aes,
    HAS_sha,
    HAS_gfni,
    HAS_vaes,
    HAS_vpclmulqdq,
    HAS_avx512f,
    HAS_avx512vl,
    HAS_avx512bw,
    HAS_avx512dq,
    HAS_avx512vbmi,
    HAS_avx512vbmi2,
    HAS_avx512vnni,
    HAS_avx512ifma,
    HAS_avx512bitalg,
    HAS_avx512vpopcntdq,
    HAS_sse4a,
    HAS_avx512vp2intersect,
    FEATURES
};

unsigned long sigcycles_cpu_features(void);

#endif
