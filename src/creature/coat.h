/* What grows on a part, as a profile describes it. */
#pragma once

#include "profile/profile.h"

#include <stdio.h>

typedef struct {
    int plant;
    float leaf_size, leaf_scale;
    float leaves_per_cluster, cluster_spread, cluster_min_gap;
    float density, coverage, growth, growth_up;
    float max_displacement, silhouette_scale;
    float face_clearing, bare_front;
    float flowering;
    bool flowers;
    int flower;
    Color flower_color;
    int tendrils;
    ColorList palette;
    float color_variation;
    Color inner_mass;
    float silhouette_ink, interior_ink, ink_shell, ink_threshold;
    float wind;
} FoliageSpec;

typedef struct {
    int kind;
    FoliageSpec foliage;
} CoatSpec;

extern const FieldTable coat_table, foliage_table;

/* Finds a fault in the profile's own `foliage` before any part inherits it. */
bool coat_check_defaults(const Profile *profile, Arena *arena, Error *error);
/* Reads a part's coat over those defaults. Sizes left out follow `part_size`. */
bool coat_read(const CoatSpec **out, const cJSON *json, const Profile *profile, const Scope *scope,
               Vec3 part_size, Arena *arena, Error *error);

/* How far it may stand off the skin. 0 for NULL. */
float coat_reach(const CoatSpec *coat);

/* One or more sentences, each after a space. */
void coat_describe(const CoatSpec *coat, FILE *out);
