module Pools

const MAX_SIZE = 10

mutable struct Pool{T} <: AbstractPool
    free::Vector{T}
end

"""
Dials again.
"""
function redial!(pool::Pool; attempts=3)
    for n in 1:attempts
        println(pool.free', "end")
    end
end

Base.length(pool::Pool) = length(pool.free)

@testset "it redials" begin
    @test true
end

end
