import Foundation

let maxIdle = 4

/// Opens connections.
public protocol Dialer: Closer, Sendable {
    func dial(address: String) throws -> Int
    init(size: Int)
}

/// Keeps connections.
@MainActor
public final class Pool<T>: Base<T>, Dialer {
    static let port = 80
    private var size = 0
    var idle: Bool { size == 0 }

    public init(size: Int) {
        let tries = 3
    }

    deinit {}

    @available(*, deprecated, message: "use dial")
    func redial(after delay: Int) async throws {
        func wait() {}
    }

    subscript(index: Int) -> T { fatalError() }
}

struct Address { let host: String }
enum State: String { case idle }
actor Registry {}
typealias Pools = [Pool<Int>]

extension Net.Pool: Equatable where T: Equatable {
    #if os(Linux)
    static func == (a: Pool, b: Pool) -> Bool { true }
    #endif
}

final class PoolTests: XCTestCase {
    func testDial() {}
}
