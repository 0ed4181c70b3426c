/* From a posed model and a camera to a scene. */
#pragma once

#include "model/posed.h"
#include "scene/settings.h"
#include "scene/viewpoint.h"

/* The scene points into the posed model, the model and the settings. */
bool scene_compose(Scene *out, const PosedModel *posed, const SceneSettings *settings,
                   const Viewpoint *viewpoint, Arena *arena, Error *error);
/* A copy that is quicker to draw, with one sample a pixel and plainer hair. It is good only for
 * seeing whether two scenes differ. */
bool scene_roughen(Scene *out, const Scene *scene, Arena *arena, Error *error);
