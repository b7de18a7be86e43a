// The routines that need no particular instruction. They are written with the
// compiler's vector types, and compiled once for each instruction set.
#include <math.h>

typedef float floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(32), aligned(4), may_alias));

#define INLINE static inline __attribute__((always_inline))
#define AT(pointer) (*(floats *)(pointer))
#define UNROLLED _Pragma("GCC unroll 16")

INLINE floats all(float x) { return (floats){x, x, x, x, x, x, x, x}; }
INLINE float larger(float a, float b) { return a > b ? a : b; }
INLINE float total(floats v) { return ((v[0] + v[4]) + (v[1] + v[5])) + ((v[2] + v[6]) + (v[3] + v[7])); }
INLINE floats magnitude(floats v) { return (floats)((ints)v & 0x7fffffff); }

INLINE float largest(floats v) {
	return larger(larger(larger(v[0], v[4]), larger(v[1], v[5])), larger(larger(v[2], v[6]), larger(v[3], v[7])));
}

#ifndef maximum
INLINE floats maximum(floats a, floats b) {
	ints first = a > b;
	return (floats)((first & (ints)a) | (~first & (ints)b));
}
#endif

// Adding this to a small float leaves the nearest integer in its low bits.
#define ROUNDER 12582912.0f

// power_of_two takes x up to 126, and is good to five digits.
INLINE floats power_of_two(floats x) {
	x = maximum(x, all(-100));
	floats whole = x + ROUNDER, f = x - (whole - ROUNDER);
	floats p = 1 + f * (0.69312420f + f * (0.24022349f + f * (0.05590643f + f * 0.00967101f)));
	return (floats)((ints)p + (((ints)whole - (ints)all(ROUNDER)) << 23));
}

#define LOG2_E 1.44269504f

static void quantize(const float *x, int rows, int width, strip *out) {
	int groups = width / GROUP;
	if (rows % TILE) {
		memset(out + rows / TILE * groups, 0, groups * sizeof(strip));
	}
	for (int row = 0; row < rows; row++) {
		for (int g = 0; g < groups; g++, x += GROUP) {
			floats squares = all(0), peaks = all(1e-20f);
			UNROLLED for (int i = 0; i < GROUP; i += 8) {
				squares += AT(x + i) * AT(x + i);
				peaks = maximum(peaks, magnitude(AT(x + i)));
			}
			float norm = __builtin_sqrtf(larger((squares[0] + squares[4]) + (squares[1] + squares[5]), (squares[2] + squares[6]) + (squares[3] + squares[7])));
			float scale = larger(largest(peaks) * (1.0f / 127), norm * (1.0f / MAX_NORM)), inverse = 1 / scale;
			strip *s = out + row / TILE * groups + g;
			s->scales[row % TILE] = scale;
			uint8_t *restrict values = s->values[row % TILE];
			for (int i = 0; i < GROUP; i++) {
				values[i] = (int32_t)(x[i] * inverse + 128.5f);
			}
		}
	}
}

static void multiply(product *tile, const strip *in, int rows, int groups, const block *weights,
                     const float *scales, const float *bias, int columns, float *out, int add) {
	int tiles = (rows + TILE - 1) / TILE, panel_bytes = groups * sizeof(block), ahead = (panel_bytes / 64 + tiles - 1) / tiles;
	for (int column = 0; column < columns; column += PANEL, weights += groups) {
		const char *next = (const char *)(weights + groups);
		for (int row = 0; row < rows; row += TILE) {
			// The weights are larger than the caches, so the next panel is fetched meanwhile.
			for (int i = 0; i < ahead; i++, next += 64) {
				__builtin_prefetch(next, 0, 2);
			}
			float sums[TILE][PANEL] __attribute__((aligned(32)));
			tile(in + row / TILE * groups, weights, groups, sums);
			for (int r = 0; r < TILE && row + r < rows; r++) {
				UNROLLED for (int c = 0; c < PANEL; c += 8) {
					float *to = out + (size_t)(row + r) * columns + column + c;
					floats v = AT(sums[r] + c) * AT(scales + column + c);
					if (bias) v += AT(bias + column + c);
					if (add) v += AT(to);
					AT(to) = v;
				}
			}
		}
	}
}

static void normalize(const float *x, int rows, int width, const float *gain, const float *bias, float epsilon, float *out) {
	for (int row = 0; row < rows; row++, x += width, out += width) {
		floats sum = all(0), squares = all(0);
		for (int i = 0; i < width; i += 8) sum += AT(x + i);
		float mean = total(sum) / width;
		for (int i = 0; i < width; i += 8) squares += (AT(x + i) - mean) * (AT(x + i) - mean);
		float scale = 1 / __builtin_sqrtf(total(squares) / width + epsilon);
		for (int i = 0; i < width; i += 8) {
			floats v = (AT(x + i) - mean) * scale * AT(gain + i);
			if (bias) v += AT(bias + i);
			AT(out + i) = v;
		}
	}
}

// Both functions are x times a logistic curve. For GELU its argument is a
// polynomial, which keeps within 0.0001 of the definition by erf.
static void activate(const float *x, int rows, int width, int gated, int silu, float *out) {
	float a = silu ? 1 : 1.59501576f, b = silu ? 0 : 0.0740113f, c = silu ? 0 : -0.00070303f;
	for (int row = 0; row < rows; row++, x += gated ? 2 * width : width, out += width) {
		for (int i = 0; i < width; i += 8) {
			floats v = AT(x + i), square = -maximum(-(v * v), all(-50));
			floats exponent = maximum(v * (a * LOG2_E + square * (b * LOG2_E + square * (c * LOG2_E))), all(-60));
			v /= 1 + power_of_two(-exponent);
			if (gated) v *= AT(x + width + i);
			AT(out + i) = v;
		}
	}
}

static void rotate(float *qkv, int rows, int width, int head, const float *angles) {
	int half = head / 2;
	for (int row = 0; row < rows; row++, qkv += 3 * width, angles += head) {
		for (float *x = qkv; x < qkv + 2 * width; x += head) {
			for (int i = 0; i < half; i += 8) {
				floats first = AT(x + i), second = AT(x + half + i), cosine = AT(angles + i), sine = AT(angles + half + i);
				AT(x + i) = first * cosine - second * sine;
				AT(x + half + i) = second * cosine + first * sine;
			}
		}
	}
}

enum { QUERIES = 4 };

// weighted_sums adds up `count` rows of 16 values, in four ways at once.
INLINE void weighted_sums(const float *weights[QUERIES], const float *rows, int stride, int count, floats sums[QUERIES][2]) {
	UNROLLED for (int q = 0; q < QUERIES; q++) sums[q][0] = sums[q][1] = all(0);
	for (int i = 0; i < count; i++, rows += stride) {
		floats low = AT(rows), high = AT(rows + 8);
		UNROLLED for (int q = 0; q < QUERIES; q++) {
			sums[q][0] += weights[q][i] * low;
			sums[q][1] += weights[q][i] * high;
		}
	}
}

// exponentiate is softmax without the division, and returns the divisor.
INLINE float exponentiate(float *scores, int count) {
	floats peaks = AT(scores), sum = all(0);
	for (int i = 8; i < count; i += 8) peaks = maximum(peaks, AT(scores + i));
	float peak = largest(peaks);
	for (int i = 0; i < count; i += 8) sum += AT(scores + i) = power_of_two(AT(scores + i) - peak);
	return total(sum);
}

static void attend(const float *qkv, int rows, int queries, int width, int head, int window, float *scratch, float *out) {
	int padded = (rows + 15) & ~15, stride = 3 * width;
	float *keys = scratch, *values = keys + padded * head, *scores = values + padded * head;
	float scale = LOG2_E / __builtin_sqrtf(head);
	for (int h = 0; h < width; h += head) {
		// Keys are turned on their side, 16 to a slab.
		memset(keys + (padded - 16) * head, 0, 16 * head * sizeof(float));
		for (int row = 0; row < rows; row++) {
			const float *key = qkv + (size_t)row * stride + width + h;
			float *to = keys + (row & ~15) * head + (row & 15);
			for (int i = 0; i < head; i++) to[i * 16] = key[i];
			for (int i = 0; i < head; i += 8) AT(values + row * head + i) = AT(key + width + i);
		}
		for (int row = 0; row < queries; row += QUERIES) {
			int from = row > window ? (row - window) & ~15 : 0, to = row + QUERIES + window < rows ? row + QUERIES + window : rows;
			int end = (to + 15) & ~15;
			const float *weights[QUERIES];
			floats sums[QUERIES][2];
			float divisors[QUERIES];
			for (int q = 0; q < QUERIES; q++) weights[q] = qkv + (size_t)(row + q < rows ? row + q : row) * stride + h;
			for (int key = from; key < end; key += 16) {
				weighted_sums(weights, keys + key * head, 16, head, sums);
				UNROLLED for (int q = 0; q < QUERIES; q++) {
					AT(scores + q * padded + key) = sums[q][0] * scale;
					AT(scores + q * padded + key + 8) = sums[q][1] * scale;
				}
			}
			for (int q = 0; q < QUERIES; q++) {
				float *own = scores + q * padded;
				for (int key = from; key < row + q - window && key < end; key++) own[key] = -1e30f;
				for (int key = row + q + window + 1 < rows ? row + q + window + 1 : rows; key < end; key++) own[key] = -1e30f;
				divisors[q] = exponentiate(own + from, end - from);
				weights[q] = own + from;
			}
			for (int i = 0; i < head; i += 16) {
				weighted_sums(weights, values + from * head + i, head, to - from, sums);
				UNROLLED for (int q = 0; q < QUERIES; q++) {
					if (row + q >= queries) break;
					AT(out + (size_t)(row + q) * width + h + i) = sums[q][0] * (1 / divisors[q]);
					AT(out + (size_t)(row + q) * width + h + i + 8) = sums[q][1] * (1 / divisors[q]);
				}
			}
		}
	}
}

static void similarities(const int16_t *query, int width, const int8_t *vectors, int stride, int count, int32_t *out) {
	for (int row = 0; row < count; row++, vectors += stride) {
		int32_t sum = 0;
		for (int i = 0; i < width; i++) sum += query[i] * (int16_t)vectors[i];
		out[row] = sum;
	}
}

const routines ROUTINES = {quantize, multiply, normalize, activate, rotate, attend, similarities};
