#include "profile/library.h"

#include "base/embedded.h"

#include <string.h>

bool library_open(Library *out, const char *folder, Error *error) {
    *out = (Library){.folder = folder};
    if (!folder) {
        out->folder = folder_exists(LIBRARY_DEFAULT_FOLDER) ? LIBRARY_DEFAULT_FOLDER : NULL;
        return true;
    }
    return folder_exists(folder) ||
           FAIL_AT(error, "profiles", ERROR_NOT_FOUND, "there is no folder \"%s\"", folder);
}

bool library_is_builtin(const char *reference) {
    return strncasecmp(reference, LIBRARY_BUILTIN_PREFIX, strlen(LIBRARY_BUILTIN_PREFIX)) == 0;
}

bool library_is_path(const char *reference) {
    return strpbrk(reference, "/.") != NULL;
}

static const char *stem_of(const char *path, Arena *arena, Error *error) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_printf(arena, error, "%.*s", dot ? (int)(dot - name) : (int)strlen(name), name);
}

static const LibraryEntry *entry_named(const LibraryList *list, const char *name) {
    for (int i = 0; i < list->count; i++) {
        if (name_equal(list->entries[i].name, name)) {
            return &list->entries[i];
        }
    }
    return NULL;
}

static bool add_file(LibraryList *list, const char *folder, const char *file, Arena *arena,
                     Error *error) {
    const char *slash = path_has_suffix(folder, "/") ? "" : "/";
    LibraryEntry entry = {stem_of(file, arena, error),
                          arena_printf(arena, error, "%s%s%s", folder, slash, file)};
    if (!entry.name || !entry.origin) {
        return false;
    }
    const LibraryEntry *twin = entry_named(list, entry.name);
    if (twin) {
        error_set(error, ERROR_CONFLICT, "this profile has the same name as %s", twin->origin);
        return FAIL_IN_FILE(error, entry.origin);
    }
    list->entries[list->count++] = entry;
    return true;
}

static bool add_builtin(LibraryList *list, const char *file, Arena *arena, Error *error) {
    const char *name = stem_of(file, arena, error);
    if (!name || entry_named(list, name)) {
        return name != NULL;
    }
    const char *origin = arena_printf(arena, error, LIBRARY_BUILTIN_PREFIX "%s", name);
    list->entries[list->count++] = (LibraryEntry){name, origin};
    return origin != NULL;
}

bool library_list(LibraryList *out, const Library *library, Arena *arena, Error *error) {
    NameList files = {0};
    if (library->folder && !folder_list(&files, library->folder, arena, error)) {
        return false;
    }
    *out =
        (LibraryList){ARENA_NEW(arena, LibraryEntry, files.count + embedded_file_count, error), 0};
    bool listed = out->entries != NULL;
    for (int i = 0; listed && i < files.count; i++) {
        const char *file = files.names[i];
        if ((path_has_suffix(file, ".json") || path_has_suffix(file, ".jsonc")) &&
            !path_has_suffix(file, ".schema.json")) {
            listed = add_file(out, library->folder, file, arena, error);
        }
    }
    for (int i = 0; listed && !library->no_fallback && i < embedded_file_count; i++) {
        const char *file = embedded_name_in(&embedded_files[i], "profiles");
        listed = !file || add_builtin(out, file, arena, error);
    }
    return listed;
}

bool library_find(LibraryEntry *out, const Library *library, const char *reference, Arena *arena,
                  Error *error) {
    if (library_is_path(reference)) {
        *out = (LibraryEntry){stem_of(reference, arena, error), reference};
        return out->name != NULL;
    }
    Library searched = *library;
    if (library_is_builtin(reference)) {
        searched = (Library){0};
        reference += strlen(LIBRARY_BUILTIN_PREFIX);
    }
    LibraryList list;
    if (!library_list(&list, &searched, arena, error)) {
        return false;
    }
    const LibraryEntry *entry = entry_named(&list, reference);
    if (entry) {
        *out = *entry;
        return true;
    }
    Suggestion suggestion = suggestion_for(reference);
    for (int i = 0; i < list.count; i++) {
        suggestion_offer(&suggestion, list.entries[i].name);
    }
    suggestion_report(&suggestion, ERROR_UNKNOWN_NAME, "profile", error);
    if (searched.no_fallback) {
        error_append(error, " (a suite reaches a built-in profile only as builtin:NAME)");
    }
    return false;
}

bool library_read(JsonDocument *out, const LibraryEntry *entry, Arena *arena, Error *error) {
    if (!library_is_builtin(entry->origin) || library_is_path(entry->origin)) {
        return json_load(out, entry->origin, arena, error);
    }
    const char *name = arena_printf(arena, error, "%s.json", entry->name);
    const EmbeddedFile *file = name ? embedded_find("profiles", name) : NULL;
    return file &&
           json_parse(out, (Bytes){file->bytes, embedded_size(file)}, entry->origin, arena, error);
}
