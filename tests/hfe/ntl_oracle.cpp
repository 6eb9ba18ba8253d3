// NTL's answers to the questions of engine_shim.c. An element is `size` little-endian bytes.
#include <NTL/GF2EXFactoring.h>

using namespace NTL;

static long size;

static GF2E get(const unsigned char *bytes, long i)
{
    return conv<GF2E>(GF2XFromBytes(bytes + i * size, size));
}

static void put(unsigned char *bytes, long i, const GF2E &x)
{
    BytesFromGF2X(bytes + i * size, rep(x), size);
}

extern "C" void set_field(const unsigned char *modulus, int bytes)
{
    GF2E::init(GF2XFromBytes(modulus, bytes));
    size = (GF2E::degree() + 7) / 8;
}

extern "C" void arithmetic(unsigned char *out, const unsigned char *x_bytes,
                           const unsigned char *y_bytes)
{
    GF2E x = get(x_bytes, 0);

    put(out, 0, x * get(y_bytes, 0));
    put(out, 1, sqr(x));
    put(out, 2, IsZero(x) ? x : inv(x));
    put(out, 3, conv<GF2E>(trace(x)));
}

extern "C" int roots(unsigned char *out, const unsigned char *terms, const int *exponents,
                     int count)
{
    GF2EX f, x;
    vec_GF2E found;

    for (int t = 0; t < count; t++)
        SetCoeff(f, exponents[t], get(terms, t));
    SetX(x);
    FindRoots(found, GCD(f, FrobeniusMap(GF2EXModulus(f)) + x));
    for (long i = 0; i < found.length(); i++)
        put(out, i, found[i]);
    return static_cast<int>(found.length());
}
