const std = @import("std");
const Allocator = std.mem.Allocator;

pub const max_size = 10;
const Failure = error{ Refused, Full };

/// Keeps connections open.
pub const Pool = struct {
    size: usize = 0,

    pub fn redial(self: *Pool) error{Refused}!void {
        const help =
            \\ fn not_this() {
        ;
    }
};

pub fn List(comptime T: type) type {
    return struct {
        pub fn append(item: T) void {}
    };
}

extern "c" fn dial(host: [*:0]const u8) c_int;

test "it redials" {
    try std.testing.expect('}' != 0);
}
