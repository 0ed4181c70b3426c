/* The part of the search that watches an individual move: in each state, and after each event. */
#pragma once

#include "unseen/findings.h"

/* `looks_differ` says that the two versions' scenes differ at rest. */
bool watch_motion(Findings *findings, bool looks_differ);
/* Looks from all round wherever a state brings out or uncovers a part that differs. */
bool watch_for_hidden_parts(Findings *findings);
