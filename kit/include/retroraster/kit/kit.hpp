#pragma once

// All that a game needs of the kit. For raw draws, add kit/psx_renderer.hpp or kit/gx_renderer.hpp.

#include <retroraster/kit/animator.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/model.hpp>
#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/particles.hpp>
#include <retroraster/kit/pose.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/scene.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/kit/text.hpp>
