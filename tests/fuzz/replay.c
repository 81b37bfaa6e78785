/* Usage: fuzz_replay --target=NAME FILE...
 * Stands in for libFuzzer in the ordinary test build: it gives each file to the target once. */
#include "targets.h"

int main(int count, char **arguments)
{
    LLVMFuzzerInitialize(&count, &arguments);
    for (int i = 2; i < count; i++) {
        FILE *file = fopen(arguments[i], "rb");
        long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
        require(size >= 0 && fseek(file, 0, SEEK_SET) == 0, "the file can be read", arguments[i]);
        uint8_t *data = allocated(malloc(size ? (size_t)size : 1));
        fprintf(stderr, "Running %s\n", arguments[i]);
        LLVMFuzzerTestOneInput(data, fread(data, 1, (size_t)size, file));
        free(data);
        fclose(file);
    }
    return 0;
}
