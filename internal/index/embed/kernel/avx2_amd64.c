#include <immintrin.h>
#include <math.h>

#include "kernel.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,fma")
#endif

#define ROUTINES avx2_routines
#define maximum _mm256_max_ps
#include "floats.h"

#define LOAD(pointer) _mm256_loadu_si256((const __m256i *)(pointer))

// A tile takes all 16 registers. This keeps the compiler from reordering the sums, which would spill them.
#define PIN(v) __asm__ volatile("" : "+x"(v))

// TILE_PRODUCT is the body of a product. START makes a sum's first value from
// the offsets, ADD adds four products to it, and FINISH gives it as 32 bits.
#define TILE_PRODUCT(START, ADD, FINISH) \
	UNROLLED for (int r = 0; r < TILE; r++) AT(sums[r]) = AT(sums[r] + 8) = all(0); \
	for (; groups > 0; groups--, s++, b++) { \
		__m256i low[TILE], high[TILE]; \
		UNROLLED for (int r = 0; r < TILE; r++) low[r] = START(LOAD(b->offsets)), high[r] = START(LOAD(b->offsets + 8)); \
		UNROLLED for (int step = 0; step < STEPS; step++) { \
			__m256i left = LOAD(b->weights[step]), right = LOAD(b->weights[step] + 8); \
			PIN(left); \
			PIN(right); \
			UNROLLED for (int r = 0; r < TILE; r++) { \
				int32_t four; \
				memcpy(&four, s->values[r] + 4 * step, 4); \
				__m256i values = _mm256_set1_epi32(four); \
				low[r] = ADD(low[r], values, left); \
				PIN(low[r]); \
				high[r] = ADD(high[r], values, right); \
				PIN(high[r]); \
			} \
		} \
		UNROLLED for (int r = 0; r < TILE; r++) { \
			AT(sums[r]) += _mm256_cvtepi32_ps(FINISH(low[r])) * all(s->scales[r]); \
			AT(sums[r] + 8) += _mm256_cvtepi32_ps(FINISH(high[r])) * all(s->scales[r]); \
		} \
		__asm__ volatile("" ::: "memory"); \
	}

// These sums have 16 bits. They may wrap on the way, but end in range.
#define START_16(offsets) _mm256_slli_epi16(offsets, 7)
#define ADD_16(sum, values, weights) _mm256_add_epi16(sum, _mm256_maddubs_epi16(values, weights))
#define FINISH_16(sum) _mm256_madd_epi16(sum, _mm256_set1_epi16(1))

void avx2_product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]) {
	TILE_PRODUCT(START_16, ADD_16, FINISH_16)
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#ifdef HAS_VNNI
#define START_32(offsets) _mm256_madd_epi16(offsets, _mm256_set1_epi16(128))

__attribute__((target("avx2,fma,avxvnni")))
void avx_vnni_product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]) {
	TILE_PRODUCT(START_32, _mm256_dpbusd_avx_epi32, )
}

__attribute__((target("avx2,fma,avx512vl,avx512vnni")))
void avx512_vnni_product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]) {
	TILE_PRODUCT(START_32, _mm256_dpbusd_epi32, )
}
#endif
