#include "base/embedded.h"

#include <stdbool.h>
#include <string.h>

const char *embedded_name_in(const EmbeddedFile *file, const char *folder) {
    size_t length = strlen(folder);
    bool inside = strncmp(file->name, folder, length) == 0 && file->name[length] == '/';
    return inside ? file->name + length + 1 : NULL;
}

const EmbeddedFile *embedded_find(const char *folder, const char *name) {
    for (int i = 0; i < embedded_file_count; i++) {
        const char *own = embedded_name_in(&embedded_files[i], folder);
        if (own && strcmp(own, name) == 0) {
            return &embedded_files[i];
        }
    }
    return NULL;
}
