/* libFuzzer's way in. $FUZZ_TARGET names the target. */
#include "base/fields.h"
#include "fuzz/targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    int index = choice_find(&(Choices)CHOICES(fuzz_targets), name ? name : "");
    if (index == FIELD_ABSENT) {
        abort();
    }
    fuzz_try(&fuzz_targets[index], (Bytes){(const char *)bytes, size});
    return 0;
}
