import 'dart:async';

const maxSize = 10;

typedef Dial = Future<Socket> Function(String host);

/// Keeps connections open.
abstract class Pool<T> extends Base<T> with Logging implements Closeable {
  static const idle = Duration(seconds: 5);
  final _free = Queue(
    grow(2),
  );
  void Function(int)? onGrow;

  Pool(this.size) : _names = {} {
    log('made ${describe({'size': size})}');
  }

  factory Pool.empty() => _Empty();

  bool get isFull => _free.isEmpty;

  set limit(int value) => _limit = value;

  @override
  Future<Map<String, List<T>>> redial({
    required int attempts,
  }) async {
    if (attempts > 3) {
      giveUp('}');
    }
  }

  void close();

  bool operator ==(Object other) => other is Pool;
}

extension Draining on Pool {
  (int, int) drain() => throw UnimplementedError();
}

void main() {
  group('pool', () {
    test('redials', () {});
  });
}

void drainAll(List<Pool> pools) {
  void drainOne(Pool pool) {
    pool.close();
  }

  return forEach(pools, (pool) {
    drainOne(pool);
  });
}
