#include <arm_neon.h>

#include "kernel.h"

#define UNROLLED _Pragma("GCC unroll 16")

// TILE_PRODUCT is the body of a product. ADD adds to a SUM the products of four
// columns' weights and four values, and FINISH gives it as one number a column.
#define TILE_PRODUCT(ROWS, SUM, ADD, FINISH) \
	memset(sums, 0, TILE * PANEL * sizeof(float)); \
	for (; groups > 0; groups--, s++, b++) { \
		uint32_t values[TILE][STEPS]; \
		memcpy(values, s->values, sizeof values); \
		for (int r = 0; r < TILE; r++) { \
			for (int step = 0; step < STEPS; step++) values[r][step] ^= 0x80808080; \
		} \
		for (int first = 0; first < TILE; first += ROWS) { \
			SUM parts[ROWS][4] = {0}; \
			for (int step = 0; step < STEPS; step++) { \
				UNROLLED for (int r = 0; r < ROWS; r++) { \
					int8x16_t four = vreinterpretq_s8_u32(vld1q_dup_u32(&values[first + r][step])); \
					UNROLLED for (int c = 0; c < 4; c++) parts[r][c] = ADD(parts[r][c], vld1q_s8(b->weights[step][0] + 16 * c), four); \
				} \
			} \
			UNROLLED for (int r = 0; r < ROWS; r++) { \
				UNROLLED for (int c = 0; c < 4; c++) { \
					float *to = sums[first + r] + 4 * c; \
					vst1q_f32(to, vfmaq_n_f32(vld1q_f32(to), vcvtq_f32_s32(FINISH(parts[r][c])), s->scales[first + r])); \
				} \
			} \
		} \
	}

static inline int16x8x2_t add_16(int16x8x2_t sum, int8x16_t weights, int8x16_t four) {
	return (int16x8x2_t){{vmlal_s8(sum.val[0], vget_low_s8(weights), vget_low_s8(four)), vmlal_high_s8(sum.val[1], weights, four)}};
}

static inline int32x4_t finish_16(int16x8x2_t sum) { return vpaddq_s32(vpaddlq_s16(sum.val[0]), vpaddlq_s16(sum.val[1])); }

void neon_product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]) {
	TILE_PRODUCT(3, int16x8x2_t, add_16, finish_16)
}

#ifdef HAS_NEON_DOT
#if defined(__ARM_FEATURE_DOTPROD)
#elif defined(__clang__)
__attribute__((target("dotprod")))
#else
__attribute__((target("arch=armv8.2-a+dotprod")))
#endif
void neon_dot_product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]) {
	TILE_PRODUCT(6, int32x4_t, vdotq_s32, )
}
#endif
