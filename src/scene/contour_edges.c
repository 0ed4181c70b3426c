#include "scene/contour_edges.h"

#include "geometry/topology.h"

/* The cosines below which a corner is sharp. */
#define SHARP 0.7F    /* between its normal and that of a triangle */
#define CREASED 0.99F /* between two of its normals */

/* What the triangles about a place say of it. */
typedef struct {
    bool faces_away, is_sharp;
} Mark;

typedef struct {
    const PosedVertex *vertices;
    const int *places; /* for each vertex, the first that lies where it does */
    Mark *marks;       /* for each of those */
} Survey;

/* Returns whether the triangle faces the eye. */
static bool mark_corners(const Survey *survey, const uint32_t *corners, Vec3 eye) {
    const PosedVertex *vertices = survey->vertices;
    Vec3 first = vertices[corners[0]].position;
    Vec3 normal = vec3_unit(
        triangle_normal(first, vertices[corners[1]].position, vertices[corners[2]].position));
    bool faces = vec3_dot(normal, vec3_sub(eye, first)) > 0;
    for (int i = 0; i < 3; i++) {
        int place = survey->places[corners[i]];
        Vec3 own = vertices[corners[i]].normal;
        survey->marks[place].faces_away |= !faces;
        survey->marks[place].is_sharp |=
            vec3_dot(own, normal) < SHARP || vec3_dot(own, vertices[place].normal) < CREASED;
    }
    return faces;
}

/* The normals splay, so that the strokes of two edges meet round a tip. */
static void add_edge(Contour *contour, const PosedVertex *vertices, const uint32_t *corners,
                     int first, Vec3 eye) {
    const int ends[] = {first, (first + 1) % 3};
    Vec3 from = vertices[corners[ends[0]]].position;
    Vec3 to_eye = vec3_unit(vec3_sub(eye, from));
    Vec3 along =
        vec3_unit(vec3_flatten(vec3_sub(vertices[corners[ends[1]]].position, from), to_eye));
    for (int i = 0; i < 2; i++) {
        int index = contour->count++;
        contour->points[index] = (ContourPoint){
            corners,
            vec3((float)(ends[i] == 0), (float)(ends[i] == 1), (float)(ends[i] == 2)),
            vertices[corners[ends[i]]].position,
            vec3_along(vec3_cross(along, to_eye), along, i == 0 ? -0.6F : 0.6F),
            .next = i == 0 ? index + 1 : CONTOUR_END,
            .is_edge = true};
    }
}

static bool may_be_outline(const Survey *survey, const uint32_t *corners, int first) {
    Mark from = survey->marks[survey->places[corners[first]]];
    Mark to = survey->marks[survey->places[corners[(first + 1) % 3]]];
    return from.faces_away && to.faces_away && (from.is_sharp || to.is_sharp);
}

static const int *find_places(const TriangleMesh *skin, Arena *arena, Error *error) {
    Vec3 *keys = ARENA_NEW(arena, Vec3, skin->vertex_count, error);
    for (int i = 0; keys && i < skin->vertex_count; i++) {
        keys[i] = topology_key(skin->vertices[i].position);
    }
    return keys ? topology_first_equal(keys, sizeof *keys, skin->vertex_count, arena, error) : NULL;
}

bool contour_add_edges(Contour *contour, const PosedMesh *mesh, Vec3 eye, Arena *arena,
                       Error *error) {
    const TriangleMesh *skin = &mesh->mesh->triangles;
    Survey survey = {mesh->vertices, find_places(skin, arena, error),
                     ARENA_NEW(arena, Mark, skin->vertex_count, error)};
    bool *faces = ARENA_NEW(arena, bool, skin->triangle_count, error);
    int *edges = ARENA_NEW(arena, int, 3 * skin->triangle_count, error);
    if (!survey.places || !survey.marks || !faces || !edges) {
        return false;
    }
    for (int i = 0; i < skin->triangle_count; i++) {
        faces[i] = mark_corners(&survey, skin->indices + 3 * i, eye);
    }
    int count = 0;
    for (int i = 0; i < 3 * skin->triangle_count; i++) {
        edges[count] = i;
        count += faces[i / 3] && may_be_outline(&survey, skin->indices + i - i % 3, i % 3);
    }
    ContourPoint *points = ARENA_NEW(arena, ContourPoint, contour->count + 2 * count, error);
    if (!points) {
        return false;
    }
    contour->points = memcpy(points, contour->points, (size_t)contour->count * sizeof *points);
    for (const int *edge = edges; edge < edges + count; edge++) {
        add_edge(contour, mesh->vertices, skin->indices + *edge - *edge % 3, *edge % 3, eye);
    }
    return true;
}
