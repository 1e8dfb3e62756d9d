@tool
extends RefCounted
## An environment's tone mapping, in the terms in which tone_curve.gdshaderinc undoes it.
##
## Each of Godot's curves is a ratio of two quadratics, between two changes of primaries. AgX's is
## that above middle grey only, and a power below.

const MIDDLE_GREY: float = 0.18

const ACES_IN: Basis = Basis(
	Vector3(0.59719, 0.076, 0.0284), Vector3(0.35458, 0.90834, 0.13383), Vector3(0.04823, 0.01566, 0.83777)
)
const ACES_OUT: Basis = Basis(
	Vector3(1.60475, -0.10208, -0.00327), Vector3(-0.53108, 1.10813, -0.07276), Vector3(-0.07367, -0.00605, 1.07602)
)
const AGX_IN: Basis = Basis(
	Vector3(0.544815, 0.140417, 0.08881), Vector3(0.373787, 0.754138, 0.178872), Vector3(0.081398, 0.105445, 0.732318)
)
const AGX_OUT: Basis = Basis(
	Vector3(1.964887, -0.299313, -0.164353),
	Vector3(-0.855988, 1.326398, -0.238184),
	Vector3(-0.108899, -0.027085, 1.402537)
)


## With glow, the light that it takes to show white would bloom, so nothing is undone.
static func uniforms_for(environment: Environment) -> Dictionary[StringName, Variant]:
	# The terms of x squared, x and 1.
	var over: Vector3 = Vector3(0, 1, 0)
	var under: Vector3 = Vector3(0, 0, 1)
	var inward: Basis = Basis.IDENTITY
	var outward: Basis = Basis.IDENTITY
	var toe: Vector3 = Vector3.ZERO
	if environment and not environment.glow_enabled:
		var white: float = maxf(environment.tonemap_white, 1.0)
		match environment.tonemap_mode:
			Environment.TONE_MAPPER_REINHARDT:
				over = Vector3(1.0 / (white * white), 1, 0)
				under = Vector3(0, 1, 1)
			Environment.TONE_MAPPER_FILMIC:
				under = Vector3(0.88, 0.6, 0.06)
				over = _with_white(Vector3(0.88, 0.06, 0.002) - under / 30.0, under, white)
			Environment.TONE_MAPPER_ACES:
				under = Vector3(0.983729, 0.432951, 0.238081)
				over = _with_white(Vector3(1, 0.0245786, -0.000090537), under, 1.8 * white)
				inward = ACES_IN * 1.8
				outward = ACES_OUT
			Environment.TONE_MAPPER_AGX:
				var contrast: float = environment.tonemap_agx_contrast
				var slope: float = contrast * (1.0 - MIDDLE_GREY)
				var span: float = maxf(environment.tonemap_agx_white, 2.0) - MIDDLE_GREY
				toe = Vector3(MIDDLE_GREY, (1.0 / MIDDLE_GREY - 1.0) * pow(MIDDLE_GREY, contrast), 1.0 / contrast)
				over = Vector3((1.0 - MIDDLE_GREY) / (span * span), slope, 0)
				under = Vector3(0, contrast, 1)
				inward = AGX_IN
				outward = AGX_OUT
		inward *= maxf(environment.tonemap_exposure, 1e-3)
	return {
		&"tone_over": over,
		&"tone_under": under,
		&"tone_toe": toe,
		&"tone_from_shown": outward.inverse(),
		&"tone_to_light": inward.inverse(),
	}


static func _with_white(over: Vector3, under: Vector3, white: float) -> Vector3:
	var powers: Vector3 = Vector3(white * white, white, 1.0)
	return over * (under.dot(powers) / over.dot(powers))
