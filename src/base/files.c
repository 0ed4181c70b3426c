#include "base/files.h"

#include "base/hash.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".bestiary-"

/* Reports errno. A path that cannot be right is the user's to fix; the rest is the machine's. */
static bool fail_on(const char *verb, const char *path, Error *error) {
    int cause = errno;
    ErrorCode code = ERROR_IO;
    if (cause == ENOENT) {
        code = ERROR_NOT_FOUND;
    } else if (cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG || cause == ELOOP) {
        code = ERROR_BAD_PATH;
    }
    char buffer[128];
    error_set(error, code, "cannot %s: %s", verb, strerror_r(cause, buffer, sizeof buffer));
    if (cause == EACCES || cause == EPERM) {
        error_append(error, "; give this user (id %u) permission with `chmod` or `chown`",
                     geteuid());
    } else if (cause == EROFS) {
        error_append(error, "; mount it for writing, or choose another folder");
    }
    return FAIL_IN_FILE(error, path);
}

static bool confined;

void files_confine(void) {
    confined = true;
}

static bool check_reach(const char *path, Error *error) {
    return !confined || (path[0] != '/' && !strstr(path, "../")) ||
           FAIL(error, ERROR_BAD_PATH, "a job cannot name a path on the server");
}

bool path_is_plain(const char *path) {
    return path[0] && path[0] != '/' && path[0] != '.' && !strstr(path, "/.");
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    return length >= strlen(suffix) && strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

/* The length of the path's folder with its last slash; 0 for a bare name. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* As realpath, for as much of the path as exists; the rest is kept. No slash is left at the end. */
static bool resolve(char out[PATH_MAX], const char *path) {
    char existing[PATH_MAX];
    snprintf(existing, sizeof existing, "%s", path);
    while (!realpath(existing[0] ? existing : ".", out)) {
        if (!existing[0]) {
            return false;
        }
        int length = folder_length(existing);
        existing[length > 1 || (length == 1 && !existing[1]) ? length - 1 : length] = '\0';
    }
    const char *rest = path + strlen(existing);
    size_t used = out[1] ? strlen(out) : 0;
    snprintf(out + used, PATH_MAX - used, "/%s", rest + strspn(rest, "/"));
    for (used = strlen(out); used > 0 && out[used - 1] == '/'; used--) {
        out[used - 1] = '\0';
    }
    return true;
}

bool path_is_within(const char *path, const char *folder) {
    char outer[PATH_MAX];
    char inner[PATH_MAX];
    if (!folder[0] || !resolve(outer, folder) || !resolve(inner, path)) {
        return false;
    }
    size_t length = strlen(outer);
    return strncmp(inner, outer, length) == 0 && (inner[length] == '/' || !inner[length]);
}

const char *path_beside(const char *file, const char *path, Arena *arena, Error *error) {
    return arena_printf(arena, error, "%.*s%s", path[0] == '/' ? 0 : folder_length(file), file,
                        path);
}

bool file_check_fetched(Bytes content, Error *error) {
    static const char start[] = "version https://git-lfs.github.com/spec/";
    return content.size < strlen(start) || memcmp(content.bytes, start, strlen(start)) != 0 ||
           FAIL(error, ERROR_SYNTAX,
                "this is a Git LFS pointer, and not the file itself; run `git lfs pull`");
}

static bool read_bytes(Bytes *out, const char *path, size_t limit, Arena *arena, Error *error) {
    if (!check_reach(path, error)) {
        return false;
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return fail_on("read", path, error);
    }
    Text text;
    if (!text_open(&text, error)) {
        fclose(file);
        return false;
    }
    char chunk[1 << 16];
    size_t total = 0;
    while (total <= limit && !feof(file) && !ferror(file)) {
        total += fwrite(chunk, 1, fread(chunk, 1, sizeof chunk, file), text.stream);
    }
    bool read = !ferror(file) || fail_on("read", path, error);
    fclose(file);
    *out = (Bytes){text_close(&text, arena, error), total};
    if (read && total > limit) {
        error_set(error, ERROR_LIMIT, "the file is larger than the limit of %zu MB", limit >> 20);
        return FAIL_IN_FILE(error, path);
    }
    return read && out->bytes;
}

bool file_read(Bytes *out, const char *path, size_t limit, Arena *arena, Error *error) {
    return read_bytes(out, path, limit, arena, error) &&
           (file_check_fetched(*out, error) || FAIL_IN_FILE(error, path));
}

bool file_remove(const char *path, Error *error) {
    return !file_exists(path) ||
           (check_reach(path, error) &&
            (unlink(path) == 0 || errno == ENOENT || fail_on("remove", path, error)));
}

bool file_discard(const char *path, Error *error) {
    return !file_is_regular(path) ||
           (check_reach(path, error) &&
            ((!path_is_link(path) && unlink(path) == 0) || truncate(path, 0) == 0 ||
             errno == ENOENT || fail_on("remove what an earlier run wrote", path, error)));
}

bool folder_make(const char *path, Error *error) {
    char partial[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof partial) {
        errno = ENAMETOOLONG;
        return fail_on("make the folder", path, error);
    }
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0') {
            continue;
        }
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (mkdir(partial, 0777) != 0 && !folder_exists(partial)) {
            errno = file_exists(partial) ? ENOTDIR : errno;
            return fail_on("make the folder", partial, error);
        }
    }
    return true;
}

static bool write_and_close(int descriptor, Bytes content) {
    size_t done = 0;
    while (done < content.size) {
        ssize_t written = write(descriptor, content.bytes + done, content.size - done);
        if (written < 0 && errno != EINTR) {
            int cause = errno;
            close(descriptor);
            errno = cause;
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return close(descriptor) == 0;
}

/* A hidden name beside `path` that is in use for no other path, and by no other thread or process.
 */
static void hidden_beside(char out[PATH_MAX], const char *path, const char *suffix) {
    snprintf(out, PATH_MAX, "%.*s" TEMPORARY_PREFIX "%d-%s.%s", folder_length(path), path, gettid(),
             hash_text(hash_string(0, path)).text, suffix);
}

static bool replace_file(const char *path, Bytes content) {
    char temporary[PATH_MAX];
    hidden_beside(temporary, path, "file");
    unlink(temporary);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && write_and_close(descriptor, content) && rename(temporary, path) == 0) {
        return true;
    }
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool file_write(const char *path, Bytes content, Error *error) {
    if (!check_reach(path, error)) {
        return false;
    }
    if (path_is_standard_output(path)) {
        return write_and_close(dup(STDOUT_FILENO), content) ||
               fail_on("write to", "standard output", error);
    }
    /* A device or a pipe, such as /dev/stdout, is written to and never replaced. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return (descriptor >= 0 && write_and_close(descriptor, content)) ||
               fail_on("write", path, error);
    }
    char resolved[PATH_MAX];
    snprintf(resolved, sizeof resolved, "%.*s", folder_length(path), path);
    if (!folder_make(resolved, error)) {
        return false;
    }
    const char *target = realpath(path, resolved) ? resolved : path;
    return replace_file(target, content) || fail_on("write", path, error);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

bool folder_list(NameList *out, const char *path, Arena *arena, Error *error) {
    *out = (NameList){0};
    struct dirent **entries;
    int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0) {
        return errno == ENOENT || fail_on("list the folder", path, error);
    }
    out->names = ARENA_NEW(arena, const char *, count, error);
    bool listed = out->names != NULL;
    for (int i = 0; i < count; i++) {
        if (listed) {
            out->names[out->count] = arena_printf(arena, error, "%s", entries[i]->d_name);
            listed = out->names[out->count++] != NULL;
        }
        free(entries[i]);
    }
    free(entries);
    return listed;
}

static void remove_flat_folder(const char *path) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, NULL);
    if (count < 0) {
        return;
    }
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    for (int i = 0; i < count; i++) {
        unlinkat(folder, entries[i]->d_name, 0);
        free(entries[i]);
    }
    free(entries);
    close(folder);
    remove(path);
}

static bool check_writable(const char *folder, Error *error) {
    return eaccess(folder, W_OK | X_OK) == 0 || errno == ENOENT ||
           fail_on("write in this folder", folder, error);
}

bool folder_remove(const char *path, Error *error) {
    if (!path_is_link(path) && !folder_check_replaceable(path, error)) {
        return false;
    }
    remove_flat_folder(path);
    return !folder_exists(path) || fail_on("remove the folder", path, error);
}

const char *folder_make_temporary(Arena *arena, Error *error) {
    const char *parent = getenv("TMPDIR");
    char *path =
        arena_printf(arena, error, "%s/bestiary-XXXXXX", parent && parent[0] ? parent : "/tmp");
    return path && (mkdtemp(path) || fail_on("make the folder", path, error)) ? path : NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void folder_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool file_copy(const char *from, const char *to, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Bytes content;
    bool copied = read_bytes(&content, from, (size_t)1 << 30, &scratch, error) &&
                  file_write(to, content, error);
    arena_free(&scratch);
    return copied;
}

bool folder_lock(FolderLock *out, const char *path, Error *error) {
    out->descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (out->descriptor < 0) {
        return !folder_exists(path) || fail_on("lock the folder", path, error);
    }
    while (flock(out->descriptor, LOCK_EX) != 0) {
        if (errno != EINTR) {
            fail_on("lock the folder", path, error);
            close(out->descriptor);
            out->descriptor = -1;
            return false;
        }
    }
    return true;
}

void folder_unlock(FolderLock lock) {
    if (lock.descriptor >= 0) {
        close(lock.descriptor);
    }
}

bool folder_check_path(const char *path, Error *error) {
    if (file_exists(path)) {
        error_set(
            error, ERROR_BAD_PATH,
            "this is a file, and not a folder; move it away or, if it is a link in git, check "
            "it out again with `git config core.symlinks true`");
    } else if (path_is_link(path) && !folder_exists(path)) {
        error_set(error, ERROR_BAD_PATH,
                  "this link leads to no folder; fetch or make that folder, or remove the link");
    } else {
        return true;
    }
    return FAIL_IN_FILE(error, path);
}

static void follow_link(char out[PATH_MAX], const char *path) {
    if (!path_is_link(path) || !realpath(path, out)) {
        snprintf(out, PATH_MAX, "%s", path);
    }
}

bool folder_check_replaceable(const char *path, Error *error) {
    char parent[PATH_MAX];
    follow_link(parent, path);
    parent[folder_length(parent)] = '\0';
    return folder_check_path(path, error) && check_writable(parent[0] ? parent : ".", error) &&
           check_writable(path, error);
}

bool staged_folder_open(StagedFolder *out, const char *target, Arena *arena, Error *error) {
    *out = (StagedFolder){target, ARENA_NEW(arena, char, PATH_MAX, error),
                          ARENA_NEW(arena, char, PATH_MAX, error)};
    if (!out->path || !out->resolved || !folder_check_replaceable(target, error)) {
        return false;
    }
    follow_link(out->resolved, target);
    hidden_beside(out->path, out->resolved, "folder");
    remove_flat_folder(out->path);
    return folder_make(out->path, error);
}

static int is_hidden_by_user(const struct dirent *entry) {
    return !is_visible(entry) &&
           strncmp(entry->d_name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0;
}

static bool keep_hidden_files(const StagedFolder *staged, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(staged->target, &entries, is_hidden_by_user, NULL);
    bool kept = true;
    for (int i = 0; i < count; i++) {
        char from[PATH_MAX];
        char to[PATH_MAX];
        snprintf(from, sizeof from, "%s/%s", staged->target, entries[i]->d_name);
        snprintf(to, sizeof to, "%s/%s", staged->path, entries[i]->d_name);
        kept = kept && (!file_exists(from) || file_copy(from, to, error));
        free(entries[i]);
    }
    free(entries);
    return kept;
}

/* For file systems that cannot exchange two names, such as NFS. */
static bool exchange_in_steps(const char *staged, const char *target) {
    char aside[PATH_MAX];
    hidden_beside(aside, target, "old");
    if (rename(target, aside) != 0) {
        return false;
    }
    bool moved = rename(staged, target) == 0;
    int cause = errno;
    rename(aside, moved ? staged : target);
    errno = cause;
    return moved;
}

bool staged_folder_commit(const StagedFolder *staged, Error *error) {
    const char *target = staged->resolved;
    if (!keep_hidden_files(staged, error)) {
        return false;
    }
    bool moved;
    if (folder_exists(target)) {
        moved = renameat2(AT_FDCWD, staged->path, AT_FDCWD, target, RENAME_EXCHANGE) == 0 ||
                exchange_in_steps(staged->path, target);
    } else {
        moved = rename(staged->path, target) == 0;
    }
    return moved || fail_on("replace the folder", staged->target, error);
}

void staged_folder_close(const StagedFolder *staged) {
    remove_flat_folder(staged->path);
}

static int is_staged(const struct dirent *entry) {
    return fnmatch(TEMPORARY_PREFIX "*.folder", entry->d_name, 0) == 0;
}

void staged_folders_remove(const char *parent) {
    struct dirent **entries = NULL;
    int count = scandir(parent, &entries, is_staged, NULL);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", parent, entries[i]->d_name);
        remove_flat_folder(path);
        free(entries[i]);
    }
    free(entries);
}
