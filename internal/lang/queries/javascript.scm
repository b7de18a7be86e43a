(class_heritage (_) @super)
(field_definition property: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(field_definition "static" property: (_) @name) @variable

(field_definition
  property: (_) @name
  value: (call_expression function: [(identifier) @word (member_expression property: (_) @word)] arguments: (_) @body)
  (#any-of? @word "debounce" "throttle" "memoize")) @method
