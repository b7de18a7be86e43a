#pragma once

LIB_BEGIN_NAMESPACE
namespace net::detail LIB_VISIBILITY(default) {

/// Keeps connections.
template <typename T, LIB_ENABLE_IF(sizeof(T) > 1)>
class LIB_API Pool final : public Base<T>, private io::Closer {
  Q_OBJECT
 public:
  static constexpr int limit = 4;
  using size_type = unsigned;

  LIB_CONSTEXPR explicit Pool(int size) : size_{size}, idle_(0) {}
  ~Pool() LIB_NOEXCEPT;
  Pool(const Pool&) = delete;
  Pool(Pool&&) = default;

  virtual void close() = 0;
  [[deprecated("use dial")]] const T& front() const { return *first_; }
  LIB_NODISCARD LIB_CONSTEXPR auto size() const -> int { return size_; }
  bool operator<(const Pool& other) const;
  operator bool() const { return true; }

 private:
  struct Slot { int id; };
  int size_ = 0;
};

// Doubles the wait.
template <typename T>
template <typename R>
R* Pool<T>::redial(int delay, Options options = {}) {
  auto wait = [&] { return delay; };
}

template <> struct hash<Pool<int>> : std::true_type {};

enum class State : char { Idle, Busy };

template <typename T>
concept Dialer = requires(T t) { t.dial(); };

template <typename T>
  requires Dialer<T> && (sizeof(T) > 1)
int dial(T t) requires requires { t.dial(); } {
  return 0;
}

const std::string default_name = R"x(pool " })x";
int Registry::count = max<1, 2>();
extern template class Pool<int>;

}  // namespace net::detail
LIB_END_NAMESPACE

extern "C" {
int pool_open(void);
}

TEST_F(PoolTest, DialsTwice) {
  EXPECT_EQ(1, 1);
}
