@tool
extends RefCounted
## An object of the RenderingServer that is freed with its last reference. The add-on draws with
## these, so no node or resource of its own ever enters the user's scene.

var rid: RID


func _init(created: RID) -> void:
	rid = created


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(rid)
