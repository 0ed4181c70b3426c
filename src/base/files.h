/* Whole files in, whole files out. A write that fails leaves no partial file and keeps the old. */
#pragma once

#include "base/arena.h"

#include <string.h>

typedef struct {
    const char *bytes; /* from file_read, followed by a NUL that `size` leaves out */
    size_t size;
} Bytes;

typedef struct {
    const char **names;
    int count;
} NameList;

static inline Bytes bytes_of(const char *text) {
    return (Bytes){text, strlen(text)};
}

/* For a process that runs other people's requests: from now on it reads and writes no file outside
 * its current folder. Like that folder, this is a setting of the whole process. */
void files_confine(void);

static inline bool path_is_standard_output(const char *path) {
    return path && strcmp(path, "-") == 0;
}

bool file_exists(const char *path);
/* A file that is no device or pipe. */
bool file_is_regular(const char *path);
bool folder_exists(const char *path);
bool path_is_link(const char *path);
bool path_has_suffix(const char *path, const char *suffix);
/* Whether `path` is `folder` or lies in it, through any links. Neither has to exist yet. */
bool path_is_within(const char *path, const char *folder);
/* `path` as seen from the folder that holds `file`. */
const char *path_beside(const char *file, const char *path, Arena *arena, Error *error);
/* Whether it is relative, and each of its steps is a name that is not hidden, so never "..". */
bool path_is_plain(const char *path);

/* Fails when `content` is what Git LFS leaves in place of a file that it has not fetched. */
bool file_check_fetched(Bytes content, Error *error);
/* Refuses a Git LFS pointer. */
bool file_read(Bytes *out, const char *path, size_t limit, Arena *arena, Error *error);
/* Makes missing folders on the way. The path "-" is standard output. */
bool file_write(const char *path, Bytes content, Error *error);

/* One that is not there is no error. */
bool file_remove(const char *path, Error *error);
/* For a file that must not be read again. It is removed or, where it is a link or cannot be
 * removed, emptied. A device or a pipe is left alone. */
bool file_discard(const char *path, Error *error);

bool folder_make(const char *path, Error *error);
/* With its files. One that holds another folder is an error. Of a link, only the link goes. */
bool folder_remove(const char *path, Error *error);
bool file_copy(const char *from, const char *to, Error *error);
/* The names in a folder, sorted, without hidden ones. A missing folder has none. */
bool folder_list(NameList *out, const char *path, Arena *arena, Error *error);
/* A new, private folder among the system's temporary files. NULL and an error on failure. */
const char *folder_make_temporary(Arena *arena, Error *error);
/* With all that is below it. Links are removed, and not followed. */
void folder_remove_tree(const char *path);

/* Keeps out other threads and processes that lock the same folder. It leaves no file behind, and
 * ends with its process. */
typedef struct {
    int descriptor;
} FolderLock;

/* Waits for its turn. A folder that does not exist is left unlocked. */
bool folder_lock(FolderLock *out, const char *path, Error *error);
void folder_unlock(FolderLock lock);

/* Fails for a link that leads nowhere, and for a file. Nothing at all may be there. */
bool folder_check_path(const char *path, Error *error);
/* Fails where staged_folder_open would for want of permission, and changes nothing. */
bool folder_check_replaceable(const char *path, Error *error);

/* A flat folder that is filled out of sight and then takes the place of `target` in one step.
 * Hidden files, such as .gitattributes, stay. If `target` is a link, so does that. */
typedef struct {
    const char *target;
    char *path;     /* write the files here */
    char *resolved; /* the target, past any link */
} StagedFolder;

bool staged_folder_open(StagedFolder *out, const char *target, Arena *arena, Error *error);
bool staged_folder_commit(const StagedFolder *staged, Error *error);
/* Removes what is left at the hidden path: the new files before a commit, the old ones after. */
void staged_folder_close(const StagedFolder *staged);
/* Removes those that killed processes left in `parent`. The caller holds its lock. */
void staged_folders_remove(const char *parent);
