import "./Base.sol";

interface IPool {
    function drain() external;
}

/// Holds funds.
contract Pool is Base, IPool {
    uint256 public constant MAX_SIZE = 10;
    mapping(address => uint256) shares;
    event Drained(uint256 amount);

    modifier onlyOwner() { _; }

    constructor() Base(1) {}

    function drain()
        external
        onlyOwner
    {
        emit Drained(1);
    }
}
