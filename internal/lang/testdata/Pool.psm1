<# Dials again. #>
function Invoke-Redial
{
    param([string]$Path = "C:\")
    function Get-Wait($n) { $n * 2 }
}

class Pool : Base {
    [void] Close() {
    }
}

Describe 'Pool' {
    It 'redials' {
    }
}
