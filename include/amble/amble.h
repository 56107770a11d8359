/* Amble moves game characters. This header includes all of libamble. */
#ifndef AMBLE_H
#define AMBLE_H

#include "act.h"
#include "action.h"
#include "bake.h"
#include "base.h"
#include "body.h"
#include "character.h"
#include "go.h"
#include "layer.h"
#include "level.h"
#include "machine.h"
#include "model.h"
#include "physics.h"
#include "plan.h"
#include "pose.h"
#include "prop.h"
#include "ragdoll.h"
#include "replica.h"
#include "rig.h"
#include "seat.h"
#include "segment.h"
#include "set.h"
#include "snapshot.h"
#include "starter.h"
#include "style.h"
#include "warp.h"
#include "world.h"

#endif
