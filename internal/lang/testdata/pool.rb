# frozen_string_literal: true

module Net
  MAX_IDLE = 4

  module Dialer
    # Opens one.
    def dial(address)
      raise NotImplementedError
    end
  end

  # Keeps connections.
  class Pool < Net::Base
    # The first member.
    def initialize(size)
      tries = 3
    end

    include Dialer, Comparable
    extend Forwardable
    attr_reader :size

    def self.create(size = 1) = new(size)

    def idle?; end

    def size=(value)
      @size = value
    end

    def <=>(other)
      0
    end

    class << self
      private def registry
        {}
      end
    end

    define_method(:drain) { 0 }
  end

  class TLS::Pool < Pool; end
end

describe Net::Pool do
  it 'dials twice' do
    dial
  end
end
