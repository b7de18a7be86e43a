# Completion of isolate-ls in PowerShell, which lists files whenever this returns nothing.
Register-ArgumentCompleter -Native -CommandName isolate-ls, isolate-ls.exe -ScriptBlock {
    param($word, $command, $cursor)
    $before = @($command.CommandElements | Select-Object -Skip 1 |
        Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    $arguments = @('completion', "--word=$word", '--') + $before
    & $command.GetCommandName() $arguments 2>$null | Select-Object -Skip 1 | ForEach-Object {
        $fields = $_ -split "`t"
        [System.Management.Automation.CompletionResult]::new($fields[0], $fields[0], 'ParameterValue', $fields[-1])
    }
}
