// What a fuzzer defines. libFuzzer calls it, or else fuzz_replay.c does.
#ifndef WU_TEST_FUZZ_H
#define WU_TEST_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT: libFuzzer's name

#endif
