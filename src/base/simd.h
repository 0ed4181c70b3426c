/* For loops that the compiler vectorises. Nothing is fused or reordered, so every width of vector
 * gives the bits of the scalar code. */
#pragma once

#include "base/maths.h"

#include <stdint.h>
#include <string.h>

/* Compiles a function for several processors, and picks one when the program loads. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(BESTIARY_PORTABLE)
#define SIMD_CLONES __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define SIMD_CLONES __attribute__((flatten))
#endif

#define SIMD_INLINE __attribute__((always_inline)) static inline

enum {
    SIMD_LANES = 32
};

/* A batch of points, laid out for vectors. */
typedef struct {
    float x[SIMD_LANES], y[SIMD_LANES], z[SIMD_LANES];
} Lanes;

SIMD_INLINE Vec3 lane_get(const Lanes *lanes, int i) {
    return vec3(lanes->x[i], lanes->y[i], lanes->z[i]);
}

SIMD_INLINE void lane_set(Lanes *lanes, int i, Vec3 point) {
    lanes->x[i] = point.x;
    lanes->y[i] = point.y;
    lanes->z[i] = point.z;
}

SIMD_INLINE int32_t simd_bits(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

SIMD_INLINE float simd_float(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* For value >= 0, by the series of atanh on a mantissa in [0.707, 1.414). Zero gives -127. */
SIMD_INLINE float simd_log2(float value) {
    int32_t exponent = (simd_bits(value) - 0x3F3504F3) >> 23;
    float mantissa = simd_float(simd_bits(value) - exponent * (1 << 23));
    float t = (mantissa - 1) / (mantissa + 1);
    float s = t * t;
    return (float)exponent +
           t * (2.88539008F + s * (0.96179669F + s * (0.57707802F + s * 0.41219858F)));
}

/* Taylor's series about the nearest whole power. The result is held within 2^-100 to 2^100. */
SIMD_INLINE float simd_exp2(float value) {
    value = value < -100 ? -100 : value;
    value = value > 100 ? 100 : value;
    int32_t whole = (int32_t)(value + 127.5F);
    float t = (value - (float)(whole - 127)) * 0.69314718F;
    float series =
        1 + t * (1 + t * (0.5F + t * (1.0F / 6 + t * (1.0F / 24 + t * (1.0F / 120 + t / 720)))));
    return series * simd_float(whole * (1 << 23));
}

/* For base >= 0; within about 1 part in a million. */
SIMD_INLINE float simd_power(float base, float exponent) {
    return simd_exp2(exponent * simd_log2(base));
}

/* For value >= 0: a third of the exponent, then Newton's method on the inverse root. */
SIMD_INLINE float simd_cube_root(float value) {
    float inverse = simd_float(0x54A2FA8C - (int32_t)((float)simd_bits(value) * (1.0F / 3)));
    float third = value * (1.0F / 3);
    for (int step = 0; step < 3; step++) {
        inverse *= 4.0F / 3 - third * inverse * inverse * inverse;
    }
    return value * inverse * inverse;
}
