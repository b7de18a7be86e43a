def greet(name)
  puts "Hello, #{name}"
  name
end
