@tool
extends RefCounted
## Calls back when a node moves, for as long as this object lives. Godot tells only nodes of that,
## so it lends the node an internal child, which is never listed, copied or saved.

var _listener: Listener = Listener.new()


class Listener:
	extends Node3D

	var on_moved: Callable

	func _notification(what: int) -> void:
		if what == NOTIFICATION_TRANSFORM_CHANGED and on_moved.is_valid():
			on_moved.call()


func _init(watched: Node3D, on_moved: Callable) -> void:
	_listener.on_moved = on_moved
	_listener.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_listener.set_notify_transform(true)
	watched.add_child(_listener, false, Node.INTERNAL_MODE_BACK)


func set_listening(listening: bool) -> void:
	_listener.set_notify_transform(listening)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(_listener):
		_listener.queue_free()
