/* Scripts with which a shell completes commands, flags, choices, profile names and paths. */
#pragma once

#include <stdio.h>

void completion_write_bash(FILE *out);
void completion_write_zsh(FILE *out);
void completion_write_fish(FILE *out);
