/* bestiary(1), in roff. */
#pragma once

#include <stdio.h>

void man_page_write(FILE *out);
