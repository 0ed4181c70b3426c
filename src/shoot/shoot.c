#include "shoot/shoot.h"

const char *const stage_names[STAGE_COUNT] = {"profile", "geometry", "state", "scene", "pixels"};

void shoot_begin(Shoot *shoot) {
    *shoot = (Shoot){.arena = arena_make(ARENA_JOB_LIMIT)};
}

void shoot_free(Shoot *shoot) {
    for (int i = 0; i < shoot->tile_count; i++) {
        arena_free(&shoot->tiles[i]->scene_arena);
        arena_free(&shoot->tiles[i]->frame_arena);
    }
    for (int i = 0; i < shoot->take_count; i++) {
        arena_free(&shoot->takes[i]->building);
        arena_free(&shoot->takes[i]->arena);
    }
    arena_free(&shoot->arena);
}

static Take *take_for(Shoot *shoot, const Bundle *bundle, const ProfileOptions *options,
                      Error *error) {
    for (int i = 0; i < shoot->take_count; i++) {
        Take *take = shoot->takes[i];
        if (take->bundle == bundle && take->options.seed == options->seed &&
            take->options.variants.names == options->variants.names) {
            return take;
        }
    }
    Take *take = ARENA_NEW(&shoot->arena, Take, 1, error);
    if (take) {
        *take = (Take){.bundle = bundle,
                       .options = *options,
                       .arena = arena_make(shoot->arena.limit),
                       .building = arena_make(shoot->arena.limit)};
        shoot->takes[shoot->take_count++] = take;
    }
    return take;
}

Tile *shoot_add_tile(Shoot *shoot, const Bundle *bundle, const PictureRequest *request,
                     Error *error) {
    if (shoot->tile_count == SHOOT_MAX_TILES) {
        error_set(error, ERROR_LIMIT, "this sheet has more than the limit of %d tiles",
                  SHOOT_MAX_TILES);
        return NULL;
    }
    Take *take = take_for(shoot, bundle, &request->subject.options, error);
    Tile *tile = take ? ARENA_NEW(&shoot->arena, Tile, 1, error) : NULL;
    if (tile) {
        *tile = (Tile){.index = shoot->tile_count,
                       .take = take,
                       .request = *request,
                       .scene_arena = arena_make(shoot->arena.limit),
                       .frame_arena = arena_make(shoot->arena.limit)};
        take->tile_count++;
        shoot->tiles[shoot->tile_count++] = tile;
    }
    return tile;
}

bool shoot_group_tiles(Shoot *shoot, Error *error) {
    Tile **slots = ARENA_NEW(&shoot->arena, Tile *, shoot->tile_count, error);
    if (!slots) {
        return false;
    }
    for (int i = 0; i < shoot->take_count; i++) {
        shoot->takes[i]->tiles = slots;
        slots += shoot->takes[i]->tile_count;
        shoot->takes[i]->tile_count = 0;
    }
    for (int i = 0; i < shoot->tile_count; i++) {
        Take *take = shoot->tiles[i]->take;
        int slot = take->tile_count++;
        for (; slot > 0 && take->tiles[slot - 1]->request.time > shoot->tiles[i]->request.time;
             slot--) {
            take->tiles[slot] = take->tiles[slot - 1];
        }
        take->tiles[slot] = shoot->tiles[i];
    }
    return true;
}
